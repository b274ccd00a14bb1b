formatVersion: 1
entries:
  - id: kubernetes/daemon-set-waits
    title: An apply now waits for the rollout of a daemon set
    detail: wait_for_rollout was already true by default, and had no effect.
    kind: change
    class: advice
    effect: silent-change
    resource: [kubernetes_daemon_set_v1, kubernetes_daemonset]
    introduced: 3.0.0
    when: config.wait_for_rollout == null
    edit:
      - set: { path: wait_for_rollout, to: false }
    sources: [https://github.com/hashicorp/terraform-provider-kubernetes/issues/2789]
    examples:
      fires: { becomes: wait_for_rollout = false }
      quiet: { config: wait_for_rollout = true }

  - id: kubernetes/manifest-provider-precedence
    title: For kubernetes_manifest, the provider block now wins over KUBE_* variables
    workaround: If a pipeline sets both, check that they address the same cluster.
    kind: change
    class: advice
    effect: silent-change
    resource: provider.kubernetes
    introduced: 3.0.0
    when: declares("kubernetes_manifest") && (written.host || written.config_path || written.config_paths || written.config_context)
    sources: [https://github.com/hashicorp/terraform-provider-kubernetes/blob/v3.1.0/CHANGELOG.md]
    examples:
      fires:
        config: config_path = "~/.kube/config"
        rest: resource "kubernetes_manifest" "app" { manifest = {} }
      quiet:
        config: config_path = "~/.kube/config"

  - id: kubernetes/service-ip-mode
    title: The service data source lacks ip_mode, which it sets for a load balancer
    kind: fault
    class: blocks
    effect: plan-fails
    inferred: true
    resource: [data.kubernetes_service_v1, data.kubernetes_service]
    introduced: 3.0.0
    fixed: 3.0.1
    sources: [https://github.com/hashicorp/terraform-provider-kubernetes/issues/2807]
    examples:
      fires: {}
      quiet: { to: 3.0.1 }
