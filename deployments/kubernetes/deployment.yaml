apiVersion: apps/v1
kind: Deployment
metadata:
  name: hybridseg
  labels:
    app.kubernetes.io/name: hybridseg
spec:
  replicas: 2
  # The first pod with a new release or new settings takes the group over, and the old ones stand by.
  strategy:
    type: RollingUpdate
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      app.kubernetes.io/name: hybridseg
  template:
    metadata:
      labels:
        app.kubernetes.io/name: hybridseg
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      automountServiceAccountToken: false
      # A Service called hybridseg would otherwise inject HYBRIDSEG_* variables of its own.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: hybridseg
      containers:
        - name: consumer
          image: hybridseg
          args: [run]
          envFrom:
            - configMapRef:
                name: hybridseg
          env:
            # Below the memory limit, so that the collector works harder before the kernel kills.
            - name: GOMEMLIMIT
              value: 2500MiB
          ports:
            - name: http
              containerPort: 9464
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          resources: # for 5,700 posts a second: docs/figures.md has other rates
            requests: {cpu: "1", memory: 2560Mi}
            limits: {memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: secrets
              mountPath: /run/secrets/hybridseg
              readOnly: true
      volumes:
        # Passwords and certificates, if the servers need them: see docs/access.md.
        - name: secrets
          secret:
            secretName: hybridseg
            optional: true
            defaultMode: 0440
