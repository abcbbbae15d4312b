apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: hybridseg
spec:
  maxUnavailable: 1
  # Every pod is unready while Kafka or Redis is away, which must not block a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: hybridseg
