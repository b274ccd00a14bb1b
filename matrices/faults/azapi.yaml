# Arguments that azurerm starts to manage, where an azapi resource shows that Azure holds another value.

formatVersion: 1
entries:
  - id: azapi-setting-replaces-resource
    title: A setting that an azapi resource made forces a replacement
    detail: >-
      The provider starts to read a setting that earlier releases had no argument for, so no earlier state holds it.
      The configuration omits the argument, and removing the value forces a new resource.
    workaround: Write the argument in the same change as the upgrade.
    kind: change
    class: blocks
    effect: replace
    introduced: 4.46.0
    variants:
      - resource: azurerm_kubernetes_cluster
        introduced: 4.46.0
        when: >-
          (!known(azapi("properties.apiServerAccessProfile.subnetId")) ||
          filled(azapi("properties.apiServerAccessProfile.subnetId"))) && config.api_server_access_profile.subnet_id
          == null && !ignored.api_server_access_profile.subnet_id
        manual: >-
          Set api_server_access_profile.subnet_id in {address} to match the azapi resource, and remove the setting
          there.
      - resource: azurerm_subnet
        introduced: 3.107.0
        fixed: 4.9.0
        when: >-
          azapi("properties.defaultOutboundAccess") == false && config.default_outbound_access_enabled == null &&
          !ignored.default_outbound_access_enabled
        manual: >-
          Set default_outbound_access_enabled in {address} to match the azapi resource, and remove the setting there.
    sources:
      - https://github.com/Azure/terraform-azurerm-avm-res-containerservice-managedcluster/issues/117
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30559
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.107.0
    examples:
      fires:
        config: name = "example"
        rest: |
          resource "azapi_update_resource" "example" {
            resource_id = azurerm_kubernetes_cluster.example.id
            body = { properties = { apiServerAccessProfile = { subnetId = azurerm_subnet.api.id } } }
          }
          resource "azurerm_subnet" "api" {}
      quiet:
        config: name = "example"
        rest: |
          resource "azapi_update_resource" "example" {
            resource_id = azurerm_kubernetes_cluster.example.id
            body = { properties = {} }
          }

  - id: azapi-setting-reset
    title: A setting that an azapi resource made is reset
    detail: >-
      The provider starts to manage a setting that earlier releases had no argument for. The next apply writes the
      default over the value that the azapi resource set.
    workaround: Write the argument in the same change as the upgrade.
    kind: change
    class: blocks
    effect: silent-change
    inferred: true
    introduced: 4.48.0
    variants:
      - resource: azurerm_kubernetes_cluster
        introduced: 4.48.0
        when: >-
          filled(azapi("properties.aiToolchainOperatorProfile.enabled")) && config.ai_toolchain_operator_enabled ==
          null && !ignored.ai_toolchain_operator_enabled
        manual: >-
          Set ai_toolchain_operator_enabled in {address} to match the azapi resource, and remove the setting there.
      - resource: azurerm_kubernetes_cluster
        introduced: 4.45.0
        when: >-
          filled(azapi("properties.networkProfile.advancedNetworking.enabled")) && config.network_profile != null &&
          config.network_profile.advanced_networking == null && !ignored.network_profile.advanced_networking
        manual: >-
          Set network_profile.advanced_networking in {address} to match the azapi resource, and remove the setting
          there.
      - resource: azurerm_kubernetes_cluster
        introduced: 4.36.0
        when: >-
          (!known(azapi("properties.securityProfile.customCATrustCertificates")) ||
          filled(azapi("properties.securityProfile.customCATrustCertificates"))) &&
          config.custom_ca_trust_certificates_base64 == null && !ignored.custom_ca_trust_certificates_base64
        manual: >-
          Set custom_ca_trust_certificates_base64 in {address} to match the azapi resource, and remove the setting
          there.
      - resource: azurerm_kubernetes_cluster
        introduced: 4.36.0
        when: >-
          matches(azapi("properties.ingressProfile.webAppRouting.nginx.defaultIngressControllerType"),
          "^(Internal|External|None)$") && config.web_app_routing != null &&
          config.web_app_routing.default_nginx_controller == null && !ignored.web_app_routing.default_nginx_controller
        manual: >-
          Set web_app_routing.default_nginx_controller in {address} to match the azapi resource, and remove the
          setting there.
      - resource: azurerm_kubernetes_cluster
        introduced: 4.8.0
        when: >-
          same(azapi("properties.networkProfile.loadBalancerProfile.backendPoolType"), "NodeIP") &&
          config.network_profile.load_balancer_profile != null &&
          config.network_profile.load_balancer_profile.backend_pool_type == null &&
          !ignored.network_profile.load_balancer_profile.backend_pool_type
        manual: >-
          Set network_profile.load_balancer_profile.backend_pool_type in {address} to match the azapi resource, and
          remove the setting there.
      - resource: azurerm_subnet
        introduced: 4.9.0
        from: < 3.107.0
        when: >-
          azapi("properties.defaultOutboundAccess") == false && config.default_outbound_access_enabled == null &&
          !ignored.default_outbound_access_enabled
        manual: >-
          Set default_outbound_access_enabled in {address} to match the azapi resource, and remove the setting there.
      - resource: azurerm_virtual_network
        introduced: 4.15.0
        when: >-
          same(azapi("properties.privateEndpointVNetPolicies"), "Basic") && config.private_endpoint_vnet_policies ==
          null && !ignored.private_endpoint_vnet_policies
        manual: >-
          Set private_endpoint_vnet_policies in {address} to match the azapi resource, and remove the setting there.
      - resource: azurerm_key_vault
        introduced: 3.19.0
        when: >-
          same(azapi("properties.publicNetworkAccess"), "Disabled") && config.public_network_access_enabled == null &&
          !ignored.public_network_access_enabled
        manual: >-
          Set public_network_access_enabled in {address} to match the azapi resource, and remove the setting there.
      - resource: azurerm_storage_account
        introduced: 3.21.0
        when: >-
          same(azapi("properties.publicNetworkAccess"), "Disabled") && config.public_network_access_enabled == null &&
          !ignored.public_network_access_enabled
        manual: >-
          Set public_network_access_enabled in {address} to match the azapi resource, and remove the setting there.
      - resource: azurerm_container_registry
        introduced: 4.81.0
        when: >-
          same(azapi("properties.roleAssignmentMode"), "AbacRepositoryPermissions") && config.role_assignment_mode ==
          null && !ignored.role_assignment_mode
        manual: Set role_assignment_mode in {address} to match the azapi resource, and remove the setting there.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/29879
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30713
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v4.8.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v4.45.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.19.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.21.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v4.15.0
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v4.81.0
    examples:
      fires:
        config: name = "example"
        rest: |
          resource "azapi_update_resource" "example" {
            resource_id = azurerm_kubernetes_cluster.example.id
            body = jsonencode({ properties = { aiToolchainOperatorProfile = { enabled = true } } })
          }
      quiet:
        config: ai_toolchain_operator_enabled = true
        rest: |
          resource "azapi_update_resource" "example" {
            resource_id = azurerm_kubernetes_cluster.example.id
            body = { properties = { aiToolchainOperatorProfile = { enabled = true } } }
          }
