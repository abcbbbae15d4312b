apiVersion: apps/v1
kind: Deployment
metadata:
  name: hybridseg-source
  labels:
    app.kubernetes.io/name: hybridseg-source
spec:
  # One is enough: its cursor is in Kafka, and the next pod goes on from there.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: hybridseg-source
  template:
    metadata:
      labels:
        app.kubernetes.io/name: hybridseg-source
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: source
          image: hybridseg
          # For Mastodon: [produce, --from, "https://social.example", --mastodon-token-file, /run/secrets/hybridseg/mastodon-token]
          args: [produce, --from, bluesky]
          envFrom:
            - configMapRef:
                name: hybridseg
          ports:
            - name: http
              containerPort: 9464
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 512Mi}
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
        - name: secrets
          secret:
            secretName: hybridseg
            optional: true
            defaultMode: 0440
