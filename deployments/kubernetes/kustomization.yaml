# Set the image and the two addresses, then: kubectl apply -k deployments/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - disruption-budget.yaml
# For a live feed, set its source in source/deployment.yaml, and add:
# components: [source]
images:
  - name: hybridseg
    newName: registry.example.com/hybridseg
    newTag: 0.1.0
# The map's name carries a hash of its settings, so a change restarts the pods.
configMapGenerator:
  - name: hybridseg
    literals:
      - HYBRIDSEG_BROKERS=kafka:9092
      - HYBRIDSEG_REDIS=redis://redis:6379
