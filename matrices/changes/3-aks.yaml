# Clusters and node pools in azurerm 3.x, apart from their add-ons.

formatVersion: 1
entries:
  - id: 3.0.0/cluster/role_based_access_control.azure_active_directory
    title: The Entra ID block moves to the top level
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - move:
          from: role_based_access_control.azure_active_directory
          to: azure_active_directory_role_based_access_control
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          role_based_access_control {
            enabled = true
            azure_active_directory {
              managed = true
            }
          }
        becomes: azure_active_directory_role_based_access_control { managed = true }
      quiet:
        config: |
          azure_active_directory_role_based_access_control {
            managed = true
          }

  - id: 3.0.0/cluster/role_based_access_control.enabled
    title: The role_based_access_control block becomes role_based_access_control_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - move: { from: role_based_access_control.enabled, to: role_based_access_control_enabled }
      - remove: { path: role_based_access_control }
    errors:
      - Blocks of type "role_based_access_control" are not expected here
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          role_based_access_control {
            enabled = false
          }
        becomes: role_based_access_control_enabled = false
      quiet:
        config: role_based_access_control_enabled = false

  - id: 3.0.0/cluster/role_based_access_control_enabled
    title: Kubernetes RBAC defaults to on, which replaces a cluster that has it off
    detail: >-
      With nothing written, releases up to 2.98.0 created the cluster without RBAC and 2.99.0 created it with RBAC.
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    when: >-
      config.role_based_access_control_enabled == null &&
      !filled(config.azure_active_directory_role_based_access_control) && !ignored.role_based_access_control_enabled &&
      state.role_based_access_control_enabled == false
    edit:
      - fromState: { path: role_based_access_control_enabled, unless: [true], otherwise: review }
    manual: >-
      Pass --state, or set role_based_access_control_enabled on {address} to what "az aks show --query enableRbac" gives.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: name = "example"
        from: 2.98.0
        state: { role_based_access_control: [{ enabled: false }] }
        becomes: role_based_access_control_enabled = false
      quiet:
        config: name = "example"
        from: 2.98.0
        state: { role_based_access_control: [{ enabled: true }] }

  - id: 3.0.0/cluster/role_based_access_control.azure_active_directory.admin_group_object_ids
    title: The order of admin_group_object_ids starts to count
    kind: change
    class: advice
    effect: perpetual-diff
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    when: >-
      known(config.azure_active_directory_role_based_access_control.admin_group_object_ids) &&
      length(coalesce(config.azure_active_directory_role_based_access_control.admin_group_object_ids, [])) > 1 &&
      outside("the order in which Azure lists the groups")
    manual: >-
      If the plan shows the groups changing places, apply it once or list them in the order that it shows. Wrap the
      attribute in toset() where it feeds for_each.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          azure_active_directory_role_based_access_control {
            admin_group_object_ids = ["b", "a"]
          }
      quiet:
        config: |
          azure_active_directory_role_based_access_control {
            admin_group_object_ids = ["a"]
          }

  - id: 3.0.0/cluster/azure_active_directory_role_based_access_control
    title: Entra ID sign-in that was set up outside Terraform is removed
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    when: >-
      !filled(config.azure_active_directory_role_based_access_control) &&
      !ignored.azure_active_directory_role_based_access_control &&
      state.azure_active_directory_role_based_access_control
    edit:
      - fromState:
          path: azure_active_directory_role_based_access_control
          arguments: [managed, tenant_id, admin_group_object_ids, azure_rbac_enabled]
    editIf: >-
      !written.azure_active_directory_role_based_access_control &&
      state.azure_active_directory_role_based_access_control.managed
    manual: >-
      Describe the Entra ID settings of {address} in an azure_active_directory_role_based_access_control block, as "az
      aks show --query aadProfile" gives them.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: role_based_access_control_enabled = true
        state:
          azure_active_directory_role_based_access_control:
            - managed: true
              tenant_id: tenant
              admin_group_object_ids: []
              azure_rbac_enabled: false
        becomes: tenant_id = "tenant"
      quiet:
        config: role_based_access_control_enabled = true
        state: { azure_active_directory_role_based_access_control: [] }

  - id: 3.0.0/cluster/identity.user_assigned_identity_id
    title: identity.user_assigned_identity_id becomes the set identity_ids
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - move:
          from: identity.user_assigned_identity_id
          to: identity.identity_ids
          as: '[value]'
          asNullable: compact([value])
          reads: try(tolist(value)[0], "")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          identity {
            user_assigned_identity_id = "cluster"
          }
        becomes: identity_ids = ["cluster"]
      quiet:
        config: |
          identity {
            identity_ids = ["cluster"]
          }

  - id: 3.0.0/cluster/private_link_enabled
    title: private_link_enabled is renamed to private_cluster_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - move: { from: private_link_enabled, to: private_cluster_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: private_link_enabled = true
        becomes: private_cluster_enabled = true
      quiet:
        config: private_cluster_enabled = true

  - id: 3.0.0/cluster/private_cluster_enabled
    title: private_cluster_enabled is reset to false unless it is written down
    kind: change
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - fromState: { path: private_cluster_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: name = "example"
        state: { private_cluster_enabled: true }
        becomes: private_cluster_enabled = true
      quiet:
        config: name = "example"
        state: { private_cluster_enabled: false }

  - id: 3.0.0/cluster/default_node_pool.availability_zones
    title: default_node_pool.availability_zones is renamed to zones
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - move: { from: default_node_pool.availability_zones, to: default_node_pool.zones }
      - nowSet: { path: default_node_pool.zones }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_nodepool.go
    examples:
      fires:
        config: |
          default_node_pool {
            availability_zones = ["1", "2"]
          }
        becomes: zones = ["1", "2"]
      quiet:
        config: |
          default_node_pool {
            zones = ["1", "2"]
          }

  - id: 3.0.0/node_pool/availability_zones
    title: availability_zones is renamed to zones
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 3.0.0
    edit:
      - move: { from: availability_zones, to: zones }
      - nowSet: { path: zones }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: availability_zones = ["1", "2"]
        becomes: zones = ["1", "2"]
      quiet:
        config: zones = ["1", "2"]

  - id: 3.0.0/node_pool/zones/order
    title: An index into a pool's zones may pick another zone
    detail: A set does not keep the order in which its members are written.
    kind: change
    class: blocks
    effect: wrong-output
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 3.0.0
    variants:
      - when: >-
          read.zones && known(try(join(",", config.zones), "")) &&
          try(join(",", config.zones) != join(",", sort(config.zones)), false)
      - resource: azurerm_kubernetes_cluster
        when: >-
          read.default_node_pool.zones && known(try(join(",", config.default_node_pool.zones), "")) &&
          try(join(",", config.default_node_pool.zones) != join(",", sort(config.default_node_pool.zones)), false)
    manual: Where an expression reads the zones of {address}, use the configured value instead.
    inferred: true
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: availability_zones = ["2", "1"]
        rest: |
          output "value" {
            value = azurerm_kubernetes_cluster_node_pool.example.availability_zones[0]
          }
      quiet:
        config: availability_zones = ["1", "2"]
        rest: |
          output "value" {
            value = azurerm_kubernetes_cluster_node_pool.example.availability_zones[0]
          }

  - id: 3.0.0/cluster/network_profile.load_balancer_sku
    title: load_balancer_sku must be in lower case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - map: { path: network_profile.load_balancer_sku, spellings: [basic, standard] }
    errors:
      - expected network_profile.0.load_balancer_sku to be one of
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          network_profile {
            load_balancer_sku = "Standard"
          }
        becomes: load_balancer_sku = "standard"
      quiet:
        config: |
          network_profile {
            load_balancer_sku = "standard"
          }

  - id: 3.0.0/cluster/kube_config
    aliases:
      - 3.0.0/cluster/kube_admin_config
      - 3.0.0/data.cluster/kube_config
      - 3.0.0/data.cluster/kube_admin_config
    title: kube_config and kube_admin_config become sensitive as a whole
    kind: change
    class: blocks
    effect: plan-fails
    resource: [azurerm_kubernetes_cluster, data.azurerm_kubernetes_cluster]
    introduced: 3.0.0
    edit:
      - nowSensitive: { path: kube_config }
      - nowSensitive: { path: kube_admin_config }
    errors:
      - Output refers to sensitive values
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_resource.go
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_kubernetes_cluster.example.kube_config[0].host
          }
        becomes: sensitive = true
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_kubernetes_cluster.example.fqdn
          }

  - id: 3.0.0/data.cluster/role_based_access_control
    title: The data source's role_based_access_control block is split in two
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - reads: { path: role_based_access_control.enabled, to: role_based_access_control_enabled }
      - reads:
          path: role_based_access_control.azure_active_directory
          to: azure_active_directory_role_based_access_control
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.role_based_access_control[0].enabled
          }
        becomes: data.azurerm_kubernetes_cluster.example.role_based_access_control_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.role_based_access_control_enabled
          }

  - id: 3.0.0/data.cluster/agent_pool_profile.availability_zones
    title: agent_pool_profile.availability_zones is now read as zones
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - reads: { path: agent_pool_profile.availability_zones, to: agent_pool_profile.zones }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.agent_pool_profile[0].availability_zones
          }
        becomes: data.azurerm_kubernetes_cluster.example.agent_pool_profile[0].zones
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.agent_pool_profile[0].zones
          }

  - id: 3.0.0/data.cluster/identity.user_assigned_identity_id
    title: identity.user_assigned_identity_id is now read from identity_ids
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - reads:
          path: identity.user_assigned_identity_id
          to: identity.identity_ids
          as: try(tolist(value)[0], "")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.identity[0].user_assigned_identity_id
          }
        becomes: tolist(data.azurerm_kubernetes_cluster.example.identity[0].identity_ids)[0]
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.identity[0].identity_ids
          }

  - id: 3.0.0/data.cluster/private_link_enabled
    title: private_link_enabled is now read as private_cluster_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - reads: { path: private_link_enabled, to: private_cluster_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.private_link_enabled
          }
        becomes: data.azurerm_kubernetes_cluster.example.private_cluster_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.private_cluster_enabled
          }

  - id: 3.0.0/data.node_pool/availability_zones
    title: availability_zones is now read as zones
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster_node_pool
    introduced: 3.0.0
    edit:
      - reads: { path: availability_zones, to: zones }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_node_pool_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster_node_pool.example.availability_zones
          }
        becomes: data.azurerm_kubernetes_cluster_node_pool.example.zones
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster_node_pool.example.zones
          }

  - id: 3.30.0/cluster/auto_scaler_profile.expander
    title: auto_scaler_profile.expander is reset to "random" unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 3.30.0
    edit:
      - fromState: { path: auto_scaler_profile.expander, unless: [random, ''] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.30.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: auto_scaler_profile {}
        state: { auto_scaler_profile: [{ expander: least-waste }] }
        becomes: expander = "least-waste"
      quiet:
        config: auto_scaler_profile {}
        state: { auto_scaler_profile: [{ expander: random }] }
