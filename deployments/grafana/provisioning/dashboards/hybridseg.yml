apiVersion: 1
providers:
  - name: hybridseg
    type: file
    options:
      path: /etc/grafana/dashboards
