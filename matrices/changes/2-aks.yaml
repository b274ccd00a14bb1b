# Clusters and node pools in azurerm 2.x. The first agent_pool_profile is put right where it stands, and only then renamed.

formatVersion: 1
entries:
  - id: 2.0.0/cluster/agent_pool_profile.fqdn
    title: The FQDN is no longer repeated on each pool
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 2.0.0
    edit:
      - reads: { path: agent_pool_profile.fqdn, to: fqdn }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/resource_arm_kubernetes_cluster.go
    examples:
      fires:
        config: |
          default_node_pool {
            name = "system"
          }
        rest: |
          output "value" {
            value = azurerm_kubernetes_cluster.example.agent_pool_profile[0].fqdn
          }
        becomes: azurerm_kubernetes_cluster.example.fqdn
      quiet:
        config: |
          default_node_pool {
            name = "system"
          }
        rest: |
          output "value" {
            value = azurerm_kubernetes_cluster.example.fqdn
          }

  - id: 2.0.0/cluster/agent_pool_profile.dns_prefix
    aliases: [2.0.0/data.cluster/agent_pool_profile.dns_prefix]
    title: A pool no longer has a dns_prefix to read
    kind: change
    class: blocks
    effect: invalid
    resource: [azurerm_kubernetes_cluster, data.azurerm_kubernetes_cluster]
    introduced: 2.0.0
    when: read.agent_pool_profile.dns_prefix || read.default_node_pool.dns_prefix
    manual: >-
      Drop the reference, which was always empty, or read the cluster's own dns_prefix if that is what was meant.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/resource_arm_kubernetes_cluster.go
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/data_source_kubernetes_cluster.go
    examples:
      fires:
        config: |
          default_node_pool {
            name = "system"
          }
        rest: |
          output "value" {
            value = azurerm_kubernetes_cluster.example.agent_pool_profile[0].dns_prefix
          }
      quiet:
        config: |
          default_node_pool {
            name = "system"
          }
        rest: |
          output "value" {
            value = azurerm_kubernetes_cluster.example.dns_prefix
          }

  - id: 2.0.0/cluster/agent_pool_profile.count
    title: The first pool's count is renamed to node_count
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 2.0.0
    each: agent_pool_profile
    when: position == 0 && !written.default_node_pool && written.agent_pool_profile.count
    edit:
      - move: { from: agent_pool_profile.count, to: agent_pool_profile.node_count }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/resource_arm_kubernetes_cluster.go
    examples:
      fires:
        config: |
          agent_pool_profile {
            name = "system"
            count = 3
          }
        becomes: node_count = 3
      quiet:
        config: |
          default_node_pool {
            name = "system"
            node_count = 3
          }

  - id: 2.0.0/cluster/default_node_pool.node_count
    title: A pool of fixed size no longer defaults to one node
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 2.0.0
    each: agent_pool_profile
    when: >-
      position == 0 && !written.default_node_pool && !written.agent_pool_profile.node_count &&
      !filled(config.agent_pool_profile.enable_auto_scaling)
    edit:
      - default: { path: agent_pool_profile.node_count, value: 1 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/resource_arm_kubernetes_cluster.go
    examples:
      fires:
        config: |
          agent_pool_profile {
            name = "system"
          }
        becomes: node_count = 1
      quiet:
        config: |
          agent_pool_profile {
            name = "system"
            enable_auto_scaling = true
          }

  - id: 2.0.0/cluster/agent_pool_profile.type
    title: The pool type defaults to scale sets, which replaces an availability set cluster
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 2.0.0
    each: agent_pool_profile
    when: position == 0 && !written.default_node_pool && config.agent_pool_profile.type == null
    edit:
      - default:
          path: agent_pool_profile.type
          value: AvailabilitySet
          newDefault: VirtualMachineScaleSets
    followUp: azurerm 4.0 refuses availability sets, so plan a move to scale sets.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/resource_arm_kubernetes_cluster.go
    examples:
      fires:
        config: |
          agent_pool_profile {
            name = "system"
          }
        becomes: type = "AvailabilitySet"
      quiet:
        config: |
          default_node_pool {
            name = "system"
          }

  - id: 2.0.0/cluster/agent_pool_profile.os_type
    title: The default pool is always Linux and takes no os_type
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 2.0.0
    each: agent_pool_profile
    when: position == 0 && !written.default_node_pool && written.agent_pool_profile.os_type
    edit:
      - remove: { path: agent_pool_profile.os_type, reads: '"Linux"' }
    editIf: '!same(config.agent_pool_profile.os_type, "Windows")'
    manual: >-
      Make a Linux pool the default_node_pool of {address}, and import the Windows pool as an
      azurerm_kubernetes_cluster_node_pool.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/resource_arm_kubernetes_cluster.go
    examples:
      fires:
        config: |
          agent_pool_profile {
            name = "system"
            os_type = "Linux"
            type = "VirtualMachineScaleSets"
            count = 1
          }
        becomes: name = "system" type = "VirtualMachineScaleSets"
      quiet:
        config: |
          default_node_pool {
            name = "system"
          }

  - id: 2.0.0/cluster/agent_pool_profile
    aliases: [2.0.0/cluster/default_node_pool]
    title: The first agent_pool_profile becomes default_node_pool
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 2.0.0
    each: agent_pool_profile
    when: position == 0 && !written.default_node_pool
    edit:
      - move: { from: agent_pool_profile, to: default_node_pool }
    errors:
      - Blocks of type "agent_pool_profile" are not expected here
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/resource_arm_kubernetes_cluster.go
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/kubernetes_nodepool.go
    examples:
      fires:
        config: |
          agent_pool_profile {
            name = "system"
            count = 3
          }
        becomes: default_node_pool { name = "system"
      quiet:
        config: |
          default_node_pool {
            name = "system"
          }

  - id: 2.0.0/cluster/agent_pool_profile[1:]
    title: Each further agent_pool_profile must become a resource of its own
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 2.0.0
    variants:
      - each: agent_pool_profile
        when: position > 0 || written.default_node_pool
      - from: < 2.0.0
        each: default_node_pool
        when: position > 0 && config.default_node_pool
    manual: |
      Move each pool after the first into an azurerm_kubernetes_cluster_node_pool: rename count to node_count (1 if absent),
      drop type, and set kubernetes_cluster_id = {address}.id. Import it before any apply; a moved block cannot do this:

      import {
        to = azurerm_kubernetes_cluster_node_pool.POOL
        id = "CLUSTER_ID/agentPools/POOL"
      }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/resource_arm_kubernetes_cluster.go
    examples:
      fires:
        config: |
          agent_pool_profile {
            name = "system"
          }
          agent_pool_profile {
            name = "batch"
          }
      quiet:
        config: |
          agent_pool_profile {
            name = "system"
          }

  - id: 2.0.0/cluster/agent_pool_profile.vm_size
    title: A vm_size that differs from Azure only in case replaces the cluster
    kind: change
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 2.0.0
    when: >-
      !ignored.default_node_pool.vm_size && known(config.default_node_pool.vm_size) &&
      same(config.default_node_pool.vm_size, state.default_node_pool.vm_size) && config.default_node_pool.vm_size !=
      state.default_node_pool.vm_size
    edit:
      - fromState: { path: default_node_pool.vm_size, overwrite: true }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/resource_arm_kubernetes_cluster.go
    examples:
      fires:
        config: |
          default_node_pool {
            vm_size = "standard_d2_v2"
          }
        state: { default_node_pool: [{ vm_size: Standard_D2_v2 }] }
        becomes: vm_size = "Standard_D2_v2"
      quiet:
        config: |
          default_node_pool {
            vm_size = "Standard_D2_v2"
          }
        state: { default_node_pool: [{ vm_size: Standard_D2_v2 }] }

  - id: 2.0.0/cluster/agent_pool_profile.enable_node_public_ip
    title: A pending change to enable_node_public_ip now replaces the cluster
    kind: change
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 2.0.0
    when: >-
      !ignored.default_node_pool.enable_node_public_ip && state.default_node_pool.enable_node_public_ip != null &&
      filled(config.default_node_pool.enable_node_public_ip) != filled(state.default_node_pool.enable_node_public_ip)
    edit:
      - fromState: { path: default_node_pool.enable_node_public_ip, unless: [], overwrite: true }
    followUp: >-
      This sets the configuration back to what is deployed. To change the value in place, apply that on the current
      release first.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/resource_arm_kubernetes_cluster.go
    examples:
      fires:
        config: |
          default_node_pool {
            enable_node_public_ip = false
          }
        state: { default_node_pool: [{ enable_node_public_ip: true }] }
        becomes: enable_node_public_ip = true
      quiet:
        config: |
          default_node_pool {
            enable_node_public_ip = true
          }
        state: { default_node_pool: [{ enable_node_public_ip: true }] }

  - id: 2.62.0/node_pool/enable_node_public_ip
    title: A pending change to enable_node_public_ip now replaces the pool
    kind: change
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 2.62.0
    when: >-
      !ignored.enable_node_public_ip && state.enable_node_public_ip != null && filled(config.enable_node_public_ip) !=
      filled(state.enable_node_public_ip)
    edit:
      - fromState: { path: enable_node_public_ip, unless: [], overwrite: true }
    followUp: >-
      This sets the configuration back to what is deployed. To change the value in place, apply that on the current
      release first.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.62.0/azurerm/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: enable_node_public_ip = false
        state: { enable_node_public_ip: true }
        becomes: enable_node_public_ip = true
      quiet:
        config: enable_node_public_ip = true
        state: { enable_node_public_ip: true }

  - id: 2.0.0/cluster/enable_pod_security_policy
    title: enable_pod_security_policy is reset to false unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 2.0.0
    fixed: 4.0.0
    edit:
      - fromState: { path: enable_pod_security_policy }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/services/containers/resource_arm_kubernetes_cluster.go
    examples:
      fires:
        config: name = "example"
        state: { enable_pod_security_policy: true }
        becomes: enable_pod_security_policy = true
      quiet:
        config: name = "example"
        state: { enable_pod_security_policy: false }

  - id: 2.0.0/cluster/tags
    title: Tags set outside Terraform are removed from a cluster that has no tags argument
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 2.0.0
    edit:
      - fromState: { path: tags }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/azurerm/internal/tags/schema.go
    examples:
      fires:
        config: name = "example"
        state: { tags: { team: web } }
        becomes: team = "web"
      quiet:
        config: name = "example"
        state: { tags: {} }

  - id: 2.36.0/node_pool/availability_zones
    title: Zones that differ from those deployed now replace the pool
    detail: Their order counts too, until 3.0 makes them a set.
    kind: change
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 2.36.0
    edit:
      - fromState: { path: availability_zones, overwrite: true }
    variants:
      - fixed: 3.0.0
        when: >-
          !ignored.availability_zones && filled(state.availability_zones) && join(",",
          coalesce(config.availability_zones, [])) != join(",", coalesce(state.availability_zones, []))
      - introduced: 3.0.0
        from: < 2.36.0
        when: >-
          !ignored.availability_zones && filled(state.availability_zones) && !same(config.availability_zones,
          state.availability_zones)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.36.0/azurerm/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: availability_zones = ["2", "1"]
        state: { availability_zones: ['1', '2'] }
        becomes: availability_zones = ["1", "2"]
      quiet:
        config: availability_zones = ["1", "2"]
        state: { availability_zones: ['1', '2'] }
