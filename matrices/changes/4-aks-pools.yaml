# The default pool and separate node pools in azurerm 4.x.

formatVersion: 1
entries:
  - id: 4.0.0/cluster/default_node_pool.enable_auto_scaling
    title: default_node_pool.enable_auto_scaling is renamed to auto_scaling_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - move:
          from: default_node_pool.enable_auto_scaling
          to: default_node_pool.auto_scaling_enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_nodepool.go
    examples:
      fires:
        config: |
          default_node_pool {
            enable_auto_scaling = true
          }
        becomes: auto_scaling_enabled = true
      quiet:
        config: |
          default_node_pool {
            auto_scaling_enabled = true
          }

  - id: 4.0.0/cluster/default_node_pool.enable_host_encryption
    title: default_node_pool.enable_host_encryption is renamed to host_encryption_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - move:
          from: default_node_pool.enable_host_encryption
          to: default_node_pool.host_encryption_enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_nodepool.go
    examples:
      fires:
        config: |
          default_node_pool {
            enable_host_encryption = true
          }
        becomes: host_encryption_enabled = true
      quiet:
        config: |
          default_node_pool {
            host_encryption_enabled = true
          }

  - id: 4.0.0/cluster/default_node_pool.enable_node_public_ip
    title: default_node_pool.enable_node_public_ip is renamed to node_public_ip_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - move:
          from: default_node_pool.enable_node_public_ip
          to: default_node_pool.node_public_ip_enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_nodepool.go
    examples:
      fires:
        config: |
          default_node_pool {
            enable_node_public_ip = true
          }
        becomes: node_public_ip_enabled = true
      quiet:
        config: |
          default_node_pool {
            node_public_ip_enabled = true
          }

  - id: 4.0.0/cluster/default_node_pool.custom_ca_trust_enabled
    title: default_node_pool.custom_ca_trust_enabled is removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: written.default_node_pool.custom_ca_trust_enabled
    edit:
      - remove: { path: default_node_pool.custom_ca_trust_enabled }
    editIf: '!filled(config.default_node_pool.custom_ca_trust_enabled)'
    manual: >-
      Delete custom_ca_trust_enabled once the default pool of {address} can do without it. Running nodes keep custom CA
      trust, but a rebuilt pool will not have it.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_nodepool.go
    examples:
      fires:
        config: |
          default_node_pool {
            name = "system"
            custom_ca_trust_enabled = false
          }
        becomes: default_node_pool { name = "system" }
      quiet:
        config: |
          default_node_pool {
            name = "system"
          }

  - id: 4.0.0/cluster/default_node_pool.message_of_the_day
    title: default_node_pool.message_of_the_day is removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: written.default_node_pool.message_of_the_day
    edit:
      - remove: { path: default_node_pool.message_of_the_day }
    editIf: '!filled(config.default_node_pool.message_of_the_day)'
    manual: >-
      Delete message_of_the_day once the default pool of {address} can do without it. Running nodes keep the message,
      but a rebuilt pool will not have it.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_nodepool.go
    examples:
      fires:
        config: |
          default_node_pool {
            name = "system"
            message_of_the_day = null
          }
        becomes: default_node_pool { name = "system" }
      quiet:
        config: |
          default_node_pool {
            name = "system"
          }

  - id: 4.0.0/cluster/default_node_pool.workload_runtime
    title: The KataMshvVmIsolation runtime is refused
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: config.default_node_pool.workload_runtime == "KataMshvVmIsolation"
    manual: >-
      Move the workloads of the default pool of {address} to a pool with another runtime, on 3.x. KataVmIsolation, added
      in 4.78.0, is not known to be the same runtime.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_nodepool.go
    examples:
      fires:
        config: |
          default_node_pool {
            workload_runtime = "KataMshvVmIsolation"
          }
      quiet:
        config: |
          default_node_pool {
            workload_runtime = "OCIContainer"
          }

  - id: 4.0.0/cluster/default_node_pool.os_sku
    title: The os_sku names Mariner and CBLMariner are refused
    detail: >-
      Writing AzureLinux rebuilds a pool for which Azure still reports the old name, so unless state shows the new name
      the argument is left unset, which keeps the deployed value.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    variants:
      - when: >-
          (config.default_node_pool.os_sku == "Mariner" || config.default_node_pool.os_sku == "CBLMariner") &&
          known(state.default_node_pool.os_sku) && state.default_node_pool.os_sku == "AzureLinux"
        edit:
          - map:
              path: default_node_pool.os_sku
              values: { Mariner: AzureLinux, CBLMariner: AzureLinux }
      - when: config.default_node_pool.os_sku == "Mariner" || config.default_node_pool.os_sku == "CBLMariner"
        edit:
          - set:
              path: default_node_pool.os_sku
              to:
                'config.default_node_pool.os_sku == "Mariner" || config.default_node_pool.os_sku == "CBLMariner" ? null :
                config.default_node_pool.os_sku'
        editIf: config.default_node_pool.os_sku != ""
    manual: Leave os_sku unset for the default pool of {address} wherever it would be Mariner or CBLMariner.
    followUp: >-
      A pool created anew without os_sku runs Ubuntu. Write os_sku = "AzureLinux" when the pool can be rebuilt, or once
      Azure reports that name.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_nodepool.go
    examples:
      fires:
        config: |
          default_node_pool {
            os_sku = "Mariner"
          }
        state: { default_node_pool: [{ os_sku: AzureLinux }] }
        becomes: os_sku = "AzureLinux"
      quiet:
        config: |
          default_node_pool {
            os_sku = "AzureLinux"
          }

  - id: 4.0.0/cluster/default_node_pool.kubelet_config.cpu_cfs_quota_enabled
    title: CPU quotas default to on in kubelet_config, which rebuilds the default pool
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - default:
          path: default_node_pool.kubelet_config.cpu_cfs_quota_enabled
          value: false
          newDefault: true
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_nodepool.go
    examples:
      fires:
        config: |
          default_node_pool {
            kubelet_config {}
          }
        becomes: cpu_cfs_quota_enabled = false
      quiet:
        config: |
          default_node_pool {
            kubelet_config {
              cpu_cfs_quota_enabled = true
            }
          }

  - id: 4.0.0/node_pool/enable_auto_scaling
    title: enable_auto_scaling is renamed to auto_scaling_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.0.0
    edit:
      - move: { from: enable_auto_scaling, to: auto_scaling_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: enable_auto_scaling = true
        becomes: auto_scaling_enabled = true
      quiet:
        config: auto_scaling_enabled = true

  - id: 4.0.0/node_pool/enable_host_encryption
    title: enable_host_encryption is renamed to host_encryption_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.0.0
    edit:
      - move: { from: enable_host_encryption, to: host_encryption_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: enable_host_encryption = true
        becomes: host_encryption_enabled = true
      quiet:
        config: host_encryption_enabled = true

  - id: 4.0.0/node_pool/enable_node_public_ip
    title: enable_node_public_ip is renamed to node_public_ip_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.0.0
    edit:
      - move: { from: enable_node_public_ip, to: node_public_ip_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: enable_node_public_ip = true
        becomes: node_public_ip_enabled = true
      quiet:
        config: node_public_ip_enabled = true

  - id: 4.0.0/node_pool/custom_ca_trust_enabled
    title: custom_ca_trust_enabled is removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.0.0
    when: written.custom_ca_trust_enabled
    edit:
      - remove: { path: custom_ca_trust_enabled }
    editIf: (unused && !known(config.custom_ca_trust_enabled)) || !filled(config.custom_ca_trust_enabled)
    manual: >-
      Delete custom_ca_trust_enabled once {address} can do without it. Running nodes keep custom CA trust, but a rebuilt
      pool will not have it.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: |
          name = "example"
          custom_ca_trust_enabled = false
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 4.0.0/node_pool/message_of_the_day
    title: message_of_the_day is removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.0.0
    when: written.message_of_the_day
    edit:
      - remove: { path: message_of_the_day }
    editIf: (unused && !known(config.message_of_the_day)) || !filled(config.message_of_the_day)
    manual: >-
      Delete message_of_the_day once {address} can do without it. Running nodes keep the message, but a rebuilt pool
      will not have it.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: |
          name = "example"
          message_of_the_day = null
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 4.0.0/node_pool/workload_runtime
    title: The KataMshvVmIsolation runtime is refused
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.0.0
    when: config.workload_runtime == "KataMshvVmIsolation"
    manual: >-
      Move the workloads of {address} to a pool with another runtime, on 3.x. KataVmIsolation, added in 4.78.0, is not
      known to be the same runtime.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: workload_runtime = "KataMshvVmIsolation"
      quiet:
        config: workload_runtime = "OCIContainer"

  - id: 4.0.0/node_pool/os_sku
    title: The os_sku names Mariner and CBLMariner are refused
    detail: >-
      Writing AzureLinux rebuilds a pool for which Azure still reports the old name, so unless state shows the new name
      the argument is left unset, which keeps the deployed value.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.0.0
    variants:
      - when: >-
          (config.os_sku == "Mariner" || config.os_sku == "CBLMariner") && known(state.os_sku) && state.os_sku ==
          "AzureLinux"
        edit:
          - map: { path: os_sku, values: { Mariner: AzureLinux, CBLMariner: AzureLinux } }
      - when: config.os_sku == "Mariner" || config.os_sku == "CBLMariner"
        edit:
          - set:
              path: os_sku
              to: 'config.os_sku == "Mariner" || config.os_sku == "CBLMariner" ? null : config.os_sku'
        editIf: config.os_sku != ""
    manual: Leave os_sku unset for {address} wherever it would be Mariner or CBLMariner.
    followUp: >-
      A pool created anew without os_sku runs Ubuntu. Write os_sku = "AzureLinux" when the pool can be rebuilt, or once
      Azure reports that name.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: os_sku = "Mariner"
        state: { os_sku: AzureLinux }
        becomes: os_sku = "AzureLinux"
      quiet:
        config: os_sku = "AzureLinux"

  - id: 4.0.0/node_pool/kubelet_config.cpu_cfs_quota_enabled
    title: CPU quotas default to on in kubelet_config, which rebuilds the pool
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 4.0.0
    edit:
      - default: { path: kubelet_config.cpu_cfs_quota_enabled, value: false, newDefault: true }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_nodepool.go
    examples:
      fires:
        config: kubelet_config {}
        becomes: cpu_cfs_quota_enabled = false
      quiet:
        config: |
          kubelet_config {
            cpu_cfs_quota_enabled = true
          }

  - id: 4.0.0/cluster/default_node_pool.node_taints
    title: default_node_pool.node_taints is removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: written.default_node_pool.node_taints
    edit:
      - remove: { path: default_node_pool.node_taints, reads: '[]' }
    editIf: '!known(config.default_node_pool.node_taints) || !filled(config.default_node_pool.node_taints)'
    manual: >-
      Move the tainted workloads of {address} to a separate node pool. The default pool allows only
      only_critical_addons_enabled.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_nodepool.go
    examples:
      fires:
        config: |
          default_node_pool {
            name = "system"
            node_taints = []
          }
        becomes: default_node_pool { name = "system" }
      quiet:
        config: |
          default_node_pool {
            name = "system"
          }

  - id: 4.0.0/cluster/default_node_pool.type
    title: Clusters on availability sets are refused
    detail: The only type left is VirtualMachineScaleSets, and changing to it in Terraform replaces the cluster.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: config.default_node_pool.type == "AvailabilitySet"
    manual: |
      Stay on 3.x until the workloads of {address} run on a new cluster with scale sets. To go on without it, stop managing it:

      removed {
        from = azurerm_kubernetes_cluster.{name}
        lifecycle {
          destroy = false
        }
      }
    errors:
      - expected default_node_pool.0.type to be one of
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_nodepool.go
    examples:
      fires:
        config: |
          default_node_pool {
            type = "AvailabilitySet"
          }
      quiet:
        config: |
          default_node_pool {
            type = "VirtualMachineScaleSets"
          }

  - id: 4.0.0/data.cluster/agent_pool_profile.enable_auto_scaling
    title: agent_pool_profile.enable_auto_scaling is now read as auto_scaling_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - reads:
          path: agent_pool_profile.enable_auto_scaling
          to: agent_pool_profile.auto_scaling_enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.agent_pool_profile[0].enable_auto_scaling
          }
        becomes: data.azurerm_kubernetes_cluster.example.agent_pool_profile[0].auto_scaling_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.agent_pool_profile[0].auto_scaling_enabled
          }

  - id: 4.0.0/data.node_pool/enable_auto_scaling
    title: enable_auto_scaling is now read as auto_scaling_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster_node_pool
    introduced: 4.0.0
    edit:
      - reads: { path: enable_auto_scaling, to: auto_scaling_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_node_pool_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster_node_pool.example.enable_auto_scaling
          }
        becomes: data.azurerm_kubernetes_cluster_node_pool.example.auto_scaling_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster_node_pool.example.auto_scaling_enabled
          }

  - id: 4.0.0/data.cluster/agent_pool_profile.enable_node_public_ip
    title: agent_pool_profile.enable_node_public_ip is now read as node_public_ip_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - reads:
          path: agent_pool_profile.enable_node_public_ip
          to: agent_pool_profile.node_public_ip_enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.agent_pool_profile[0].enable_node_public_ip
          }
        becomes: data.azurerm_kubernetes_cluster.example.agent_pool_profile[0].node_public_ip_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.agent_pool_profile[0].node_public_ip_enabled
          }

  - id: 4.0.0/data.node_pool/enable_node_public_ip
    title: enable_node_public_ip is now read as node_public_ip_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster_node_pool
    introduced: 4.0.0
    edit:
      - reads: { path: enable_node_public_ip, to: node_public_ip_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_node_pool_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster_node_pool.example.enable_node_public_ip
          }
        becomes: data.azurerm_kubernetes_cluster_node_pool.example.node_public_ip_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster_node_pool.example.node_public_ip_enabled
          }
