formatVersion: 1
entries:
  - id: state-written-by-a-later-release
    title: This release cannot read the state that the one in use has written
    detail: >-
      2.88.0 raised the state version of clusters and node pools, and 2.99.0 raised that of clusters again. Terraform
      refuses to give a provider state of a later version.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: azurerm_kubernetes_cluster
    introduced: 1.35.0
    variants:
      - { from: '>= 2.99.0', fixed: 2.99.0 }
      - { from: '>= 2.88.0, < 2.99.0', fixed: 2.88.0 }
      - { from: '>= 2.88.0', fixed: 2.88.0, resource: azurerm_kubernetes_cluster_node_pool }
    manual: Move forward instead, or remove {address} from state and import it with the earlier release.
    errors:
      - Resource instance managed by newer provider version
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.99.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires: { from: 2.99.0, to: 2.98.0, config: name = "example" }
      quiet: { from: 2.98.0, to: 2.90.0, config: name = "example" }
