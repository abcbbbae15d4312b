# The page and the API have no login: put one in front before exposing this.
apiVersion: v1
kind: Service
metadata:
  name: hybridseg
  labels:
    app.kubernetes.io/name: hybridseg
spec:
  selector:
    app.kubernetes.io/name: hybridseg
  ports:
    - name: http
      port: 9464
      targetPort: http
