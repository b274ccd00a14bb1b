# addon_profile is flattened in azurerm 3.0. Each add-on is lifted out before the block is removed.

formatVersion: 1
entries:
  - id: 3.0.0/cluster/addon_profile.http_application_routing.http_application_routing_zone_name
    title: The HTTP routing zone name moves to the top level
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - reads:
          path: addon_profile.http_application_routing.http_application_routing_zone_name
          to: http_application_routing_zone_name
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_kubernetes_cluster.example.addon_profile[0].http_application_routing[0].http_application_routing_zone_name
          }
        becomes: azurerm_kubernetes_cluster.example.http_application_routing_zone_name
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_kubernetes_cluster.example.http_application_routing_zone_name
          }

  - id: 3.0.0/cluster/addon_profile.azure_policy
    title: The azure_policy add-on becomes azure_policy_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - move: { from: addon_profile.azure_policy.enabled, to: azure_policy_enabled }
      - remove: { path: addon_profile.azure_policy }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: |
          addon_profile {
            azure_policy {
              enabled = true
            }
          }
        becomes: azure_policy_enabled = true
      quiet:
        config: azure_policy_enabled = true

  - id: 3.0.0/cluster/addon_profile.http_application_routing
    title: The http_application_routing add-on becomes http_application_routing_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - move:
          from: addon_profile.http_application_routing.enabled
          to: http_application_routing_enabled
      - remove: { path: addon_profile.http_application_routing }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: |
          addon_profile {
            http_application_routing {
              enabled = true
            }
          }
        becomes: http_application_routing_enabled = true
      quiet:
        config: http_application_routing_enabled = true

  - id: 3.0.0/cluster/addon_profile.open_service_mesh
    title: The open_service_mesh add-on becomes open_service_mesh_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - move: { from: addon_profile.open_service_mesh.enabled, to: open_service_mesh_enabled }
      - remove: { path: addon_profile.open_service_mesh }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: |
          addon_profile {
            open_service_mesh {
              enabled = true
            }
          }
        becomes: open_service_mesh_enabled = true
      quiet:
        config: open_service_mesh_enabled = true

  - id: 3.0.0/cluster/addon_profile.oms_agent
    aliases:
      - 3.0.0/cluster/addon_profile.oms_agent.oms_agent_identity
      - 3.0.0/cluster/addon_profile.*.enabled
    title: The oms_agent add-on becomes a top-level block with no enabled flag
    detail: The add-on is on whenever the block is there, so a disabled one must not be copied.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - keepIf: { path: addon_profile.oms_agent, condition: config.addon_profile.oms_agent.enabled }
      - remove: { path: addon_profile.oms_agent.enabled, reads: length(value) > 0 }
      - move: { from: addon_profile.oms_agent, to: oms_agent }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: |
          addon_profile {
            oms_agent {
              enabled = true
              log_analytics_workspace_id = "logs"
            }
          }
        becomes: oms_agent { log_analytics_workspace_id = "logs" }
      quiet:
        config: |
          oms_agent {
            log_analytics_workspace_id = "logs"
          }

  - id: 3.0.0/cluster/addon_profile.aci_connector_linux
    title: The aci_connector_linux add-on becomes a top-level block with no enabled flag
    detail: The add-on is on whenever the block is there, so a disabled one must not be copied.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - keepIf:
          path: addon_profile.aci_connector_linux
          condition: config.addon_profile.aci_connector_linux.enabled
      - remove: { path: addon_profile.aci_connector_linux.enabled, reads: length(value) > 0 }
      - move: { from: addon_profile.aci_connector_linux, to: aci_connector_linux }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: |
          addon_profile {
            aci_connector_linux {
              enabled = true
              subnet_name = "virtual"
            }
          }
        becomes: aci_connector_linux { subnet_name = "virtual" }
      quiet:
        config: |
          aci_connector_linux {
            subnet_name = "virtual"
          }

  - id: 3.0.0/cluster/addon_profile.ingress_application_gateway
    aliases:
      - 3.0.0/cluster/addon_profile.ingress_application_gateway.ingress_application_gateway_identity
      - 3.0.0/cluster/addon_profile.ingress_application_gateway.effective_gateway_id
    title: The ingress_application_gateway add-on becomes a top-level block with no enabled flag
    detail: The add-on is on whenever the block is there, so a disabled one must not be copied.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - keepIf:
          path: addon_profile.ingress_application_gateway
          condition: config.addon_profile.ingress_application_gateway.enabled
      - remove: { path: addon_profile.ingress_application_gateway.enabled, reads: length(value) > 0 }
      - move: { from: addon_profile.ingress_application_gateway, to: ingress_application_gateway }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: |
          addon_profile {
            ingress_application_gateway {
              enabled = true
              subnet_cidr = "10.1.0.0/24"
            }
          }
        becomes: ingress_application_gateway { subnet_cidr = "10.1.0.0/24" }
      quiet:
        config: |
          ingress_application_gateway {
            subnet_cidr = "10.1.0.0/24"
          }

  - id: 3.0.0/cluster/addon_profile.azure_keyvault_secrets_provider
    aliases: [3.0.0/cluster/addon_profile.azure_keyvault_secrets_provider.secret_identity]
    title:
      The azure_keyvault_secrets_provider add-on becomes a top-level key_vault_secrets_provider block with no enabled
      flag
    detail: The add-on is on whenever the block is there, so a disabled one must not be copied.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - keepIf:
          path: addon_profile.azure_keyvault_secrets_provider
          condition: config.addon_profile.azure_keyvault_secrets_provider.enabled
      - remove:
          path: addon_profile.azure_keyvault_secrets_provider.enabled
          reads: length(value) > 0
      - move: { from: addon_profile.azure_keyvault_secrets_provider, to: key_vault_secrets_provider }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: |
          addon_profile {
            azure_keyvault_secrets_provider {
              enabled = true
              secret_rotation_enabled = true
            }
          }
        becomes: key_vault_secrets_provider { secret_rotation_enabled = true }
      quiet:
        config: |
          key_vault_secrets_provider {
            secret_rotation_enabled = true
          }

  - id: 3.0.0/cluster/addon_profile.kube_dashboard
    title: The Kubernetes dashboard add-on is removed
    detail: AKS has not offered the dashboard since Kubernetes 1.19.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - remove: { path: addon_profile.kube_dashboard }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: |
          name = "example"
          addon_profile {
            kube_dashboard {
              enabled = false
            }
          }
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 3.0.0/cluster/addon_profile
    title: addon_profile is removed, and its add-ons move to the top level
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - remove: { path: addon_profile }
    errors:
      - Blocks of type "addon_profile" are not expected here
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: |
          name = "example"
          addon_profile {}
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 3.0.0/cluster/oms_agent.log_analytics_workspace_id
    title: oms_agent now needs log_analytics_workspace_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    when: >-
      config.oms_agent && (!written.oms_agent.log_analytics_workspace_id ||
      (known(config.oms_agent.log_analytics_workspace_id) && config.oms_agent.log_analytics_workspace_id == null))
    edit:
      - fromState: { path: oms_agent.log_analytics_workspace_id, otherwise: review }
    editIf: filled(state.oms_agent.log_analytics_workspace_id)
    manual: >-
      Set oms_agent.log_analytics_workspace_id on {address} to what "az aks show --query addonProfiles" gives.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: |
          addon_profile {
            oms_agent {
              enabled = true
            }
          }
        state:
          addon_profile:
            - oms_agent:
                - enabled: true
                  log_analytics_workspace_id: logs
        becomes: log_analytics_workspace_id = "logs"
      quiet:
        config: |
          oms_agent {
            log_analytics_workspace_id = "logs"
          }

  - id: 3.0.0/cluster/aci_connector_linux.subnet_name
    title: aci_connector_linux now needs subnet_name
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    when: >-
      config.aci_connector_linux && (!written.aci_connector_linux.subnet_name ||
      (known(config.aci_connector_linux.subnet_name) && config.aci_connector_linux.subnet_name == null))
    edit:
      - fromState: { path: aci_connector_linux.subnet_name, otherwise: review }
    editIf: filled(state.aci_connector_linux.subnet_name)
    manual: Set aci_connector_linux.subnet_name on {address} to what "az aks show --query addonProfiles" gives.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: |
          addon_profile {
            aci_connector_linux {
              enabled = true
            }
          }
        state: { addon_profile: [{ aci_connector_linux: [{ enabled: true, subnet_name: virtual }] }] }
        becomes: subnet_name = "virtual"
      quiet:
        config: |
          aci_connector_linux {
            subnet_name = "virtual"
          }

  - id: 3.0.0/cluster/key_vault_secrets_provider
    title: key_vault_secrets_provider may not be empty
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    each: key_vault_secrets_provider
    when: >-
      !written.key_vault_secrets_provider.secret_rotation_enabled &&
      !written.key_vault_secrets_provider.secret_rotation_interval
    edit:
      - set: { path: key_vault_secrets_provider.secret_rotation_enabled, to: 'false' }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: |
          addon_profile {
            azure_keyvault_secrets_provider {
              enabled = true
            }
          }
        becomes: secret_rotation_enabled = false
      quiet:
        config: |
          key_vault_secrets_provider {
            secret_rotation_interval = "5m"
          }

  - id: 3.0.0/cluster/ingress_application_gateway
    title: ingress_application_gateway now needs a gateway or a subnet
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    when: >-
      config.ingress_application_gateway && !written.ingress_application_gateway.gateway_id &&
      !written.ingress_application_gateway.subnet_cidr && !written.ingress_application_gateway.subnet_id
    edit:
      - fromState: { path: ingress_application_gateway.gateway_id, otherwise: review }
      - fromState: { path: ingress_application_gateway.subnet_cidr, otherwise: review }
      - fromState: { path: ingress_application_gateway.subnet_id, otherwise: review }
    editIf: >-
      filled(state.ingress_application_gateway.gateway_id) || filled(state.ingress_application_gateway.subnet_cidr) ||
      filled(state.ingress_application_gateway.subnet_id)
    manual: >-
      Set gateway_id, subnet_cidr or subnet_id in ingress_application_gateway on {address} to what "az aks show --query
      addonProfiles" gives.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: |
          addon_profile {
            ingress_application_gateway {
              enabled = true
            }
          }
        state:
          addon_profile:
            - ingress_application_gateway:
                - enabled: true
                  gateway_id: ''
                  subnet_id: ''
                  subnet_cidr: 10.1.0.0/24
        becomes: subnet_cidr = "10.1.0.0/24"
      quiet:
        config: |
          ingress_application_gateway {
            subnet_cidr = "10.1.0.0/24"
          }

  - id: 3.0.0/cluster/azure_policy_enabled
    title: Add-ons that were enabled outside Terraform are switched off
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - fromState: { path: azure_policy_enabled }
      - fromState: { path: http_application_routing_enabled }
      - fromState: { path: open_service_mesh_enabled }
      - fromState: { path: aci_connector_linux, arguments: [subnet_name] }
      - fromState: { path: oms_agent, arguments: [log_analytics_workspace_id] }
      - fromState:
          path: ingress_application_gateway
          arguments: [gateway_id, gateway_name, subnet_cidr, subnet_id]
      - fromState:
          path: key_vault_secrets_provider
          arguments: [secret_rotation_enabled, secret_rotation_interval]
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_addons.go
    examples:
      fires:
        config: name = "example"
        state:
          azure_policy_enabled: true
          http_application_routing_enabled: false
          open_service_mesh_enabled: false
          aci_connector_linux: []
          oms_agent: []
          ingress_application_gateway: []
          key_vault_secrets_provider: []
        becomes: azure_policy_enabled = true
      quiet:
        config: name = "example"
        state:
          azure_policy_enabled: false
          http_application_routing_enabled: false
          open_service_mesh_enabled: false
          aci_connector_linux: []
          oms_agent: []
          ingress_application_gateway: []
          key_vault_secrets_provider: []

  - id: 3.0.0/data.cluster/addon_profile
    aliases:
      - 3.0.0/data.cluster/addon_profile.azure_keyvault_secrets_provider.secret_rotation_enabled
    title: The data source's add-ons move to the top level
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster
    introduced: 3.0.0
    edit:
      - reads:
          path: addon_profile.http_application_routing.http_application_routing_zone_name
          to: http_application_routing_zone_name
      - reads: { path: addon_profile.azure_policy.enabled, to: azure_policy_enabled }
      - reads:
          path: addon_profile.http_application_routing.enabled
          to: http_application_routing_enabled
      - reads: { path: addon_profile.open_service_mesh.enabled, to: open_service_mesh_enabled }
      - reads:
          path: addon_profile.azure_keyvault_secrets_provider.secret_rotation_enabled
          to: key_vault_secrets_provider.secret_rotation_enabled
          as: tostring(value)
      - reads: { path: addon_profile.oms_agent.enabled, to: oms_agent, as: length(value) > 0 }
      - reads: { path: addon_profile.oms_agent, to: oms_agent }
      - reads:
          path: addon_profile.ingress_application_gateway.enabled
          to: ingress_application_gateway
          as: length(value) > 0
      - reads: { path: addon_profile.ingress_application_gateway, to: ingress_application_gateway }
      - reads:
          path: addon_profile.azure_keyvault_secrets_provider.enabled
          to: key_vault_secrets_provider
          as: length(value) > 0
      - reads:
          path: addon_profile.azure_keyvault_secrets_provider
          to: key_vault_secrets_provider
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.0.0/internal/services/containers/kubernetes_cluster_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.addon_profile[0].azure_policy[0].enabled
          }
        becomes: data.azurerm_kubernetes_cluster.example.azure_policy_enabled
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.azure_policy_enabled
          }
