global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

# The alerts and the dashboard take a job to be one consumer group.
scrape_configs:
  - job_name: hybridseg
    static_configs:
      - targets: ["consumer-1:9464", "consumer-2:9464"]

  # Found by name, since it need not run. With "hybridseg" in its job, it would be taken for a group.
  - job_name: source
    dns_sd_configs:
      - {names: [source], type: A, port: 9464}
