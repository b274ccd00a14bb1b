# The cluster data source.

formatVersion: 1
entries:
  - id: data-source-fails-with-local-accounts-disabled
    title: The data source fails on a cluster with local accounts off
    detail: It always asks for the admin credentials of an Entra ID cluster, which Azure then refuses.
    kind: fault
    class: advice
    effect: plan-fails
    resource: data.azurerm_kubernetes_cluster
    introduced: 1.35.0
    fixed: 2.76.0
    when: outside("whether the cluster has local accounts turned off")
    errors:
      - retrieving Admin Access Profile
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/13260
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/3a99c8b2de
    examples:
      fires:
        from: 2.74.0
        to: 2.75.0
        config: name = "example"
      quiet:
        from: 2.74.0
        to: 2.76.0
        config: name = "example"

  - id: data-source-pool-type-nil-crash
    title: The data source crashes on a pool with no type or OS type
    detail: It reads both fields unguarded. Which pools lack them is not known.
    kind: fault
    class: advice
    effect: crash
    resource: data.azurerm_kubernetes_cluster
    introduced: 3.29.0
    when: outside("whether Azure returns a type and an OS type for each pool")
    errors:
      - invalid memory address or nil pointer dereference
      - flattenKubernetesClusterDataSourceAgentPoolProfiles
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/33486
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18705
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/4d482bd345
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.28.0
        config: name = "example"

  - id: data-source-storage-profile-crash
    title: The data source crashes on an incomplete storage profile
    detail: >-
      It assumes that the disk driver has a version and that each driver has an enabled flag. 3.57.0 guards only some of
      these.
    kind: fault
    class: advice
    effect: crash
    resource: data.azurerm_kubernetes_cluster
    introduced: 3.35.0
    fixed: 3.58.0
    when: outside("which storage profile fields Azure returns")
    errors:
      - invalid memory address or nil pointer dereference
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/21840
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/19396
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21850
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21867
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/526b61d60b
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/358b47a504
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.58.0
        config: name = "example"

  - id: data-source-oms-agent-not-populated
    title: The data source's oms_agent is not filled in
    detail: The provider writes a key that the block does not have, and discards the error.
    kind: fault
    class: blocks
    effect: wrong-output
    inferred: true
    resource: data.azurerm_kubernetes_cluster
    introduced: 3.47.0
    fixed: 3.49.0
    when: read.oms_agent
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20757
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21046
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/1e6092fa6a
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/65e71cb397
    examples:
      fires:
        config: name = "example"
        rest: |
          output "example" {
            value = data.azurerm_kubernetes_cluster.example.oms_agent[0].log_analytics_workspace_id
          }
      quiet:
        config: name = "example"
        rest: |
          output "example" {
            value = data.azurerm_kubernetes_cluster.example.fqdn
          }

  - id: data-source-upgrade-settings-crash
    title: The data source crashes on a pool with a drain timeout and no soak duration
    detail: It reads the soak duration whenever the drain timeout is set.
    kind: fault
    class: advice
    effect: crash
    resource: data.azurerm_kubernetes_cluster
    introduced: 3.106.0
    fixed: 3.106.1
    when: outside("the upgrade settings of the pools that it reads")
    errors:
      - invalid memory address or nil pointer dereference
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/26169
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26137
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26173
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/d8cc46d6c8
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c0280e5664
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.106.1
        config: name = "example"
