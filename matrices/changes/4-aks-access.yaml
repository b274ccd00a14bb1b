# Who can reach and sign in to a cluster, in azurerm 4.x.

formatVersion: 1
entries:
  - id: 4.0.0/cluster/api_server_access_profile.vnet_integration_enabled
    title: API server VNet integration is missing until 4.46.0, and returns under a new name
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    variants:
      - fixed: 4.46.0
        when: written.api_server_access_profile.vnet_integration_enabled
        edit:
          - remove: { path: api_server_access_profile.vnet_integration_enabled }
          - remove: { path: api_server_access_profile, ifEmpty: true }
        editIf: '!filled(config.api_server_access_profile.vnet_integration_enabled)'
        manual: Move to 4.46.0 or later. Earlier 4.x releases cannot describe the VNet integration of {address}.
      - introduced: 4.46.0
        edit:
          - move:
              from: api_server_access_profile.vnet_integration_enabled
              to: api_server_access_profile.virtual_network_integration_enabled
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          api_server_access_profile {
            vnet_integration_enabled = true
          }
        from: 3.117.1
        to: 4.46.0
        becomes: virtual_network_integration_enabled = true
      quiet:
        config: |
          api_server_access_profile {
            authorized_ip_ranges = ["203.0.113.0/24"]
          }

  - id: 4.0.0/cluster/api_server_access_profile.subnet_id
    title: The API server's subnet_id is missing until 4.46.0
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    fixed: 4.46.0
    when: written.api_server_access_profile.subnet_id
    edit:
      - remove: { path: api_server_access_profile.subnet_id }
      - remove: { path: api_server_access_profile, ifEmpty: true }
    editIf: '!filled(config.api_server_access_profile.subnet_id)'
    manual: >-
      Move to 4.46.0 or later and keep subnet_id. Deleting it now would replace {address} on that later upgrade.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          api_server_access_profile {
            subnet_id = null
            authorized_ip_ranges = ["203.0.113.0/24"]
          }
        becomes: api_server_access_profile { authorized_ip_ranges
      quiet:
        config: |
          api_server_access_profile {
            subnet_id = "api"
          }
        from: 3.117.1
        to: 4.46.0

  - id: 4.0.0/cluster/api_server_authorized_ip_ranges
    title: The API server allow-list moves into api_server_access_profile
    detail: >-
      Azure gives no block back for an empty list, so the block may be there only while the list has members.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    variants:
      - when: written.api_server_authorized_ip_ranges && !written.api_server_access_profile
        edit:
          - move:
              from: api_server_authorized_ip_ranges
              to: api_server_access_profile.authorized_ip_ranges
              reads: try(value, [])
          - keepIf:
              path: api_server_access_profile
              condition: length(coalesce(config.api_server_access_profile.authorized_ip_ranges, [])) > 0
      - edit:
          - move:
              from: api_server_authorized_ip_ranges
              to: api_server_access_profile.authorized_ip_ranges
              reads: try(value, [])
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: api_server_authorized_ip_ranges = ["203.0.113.0/24"]
        becomes: api_server_access_profile { authorized_ip_ranges = ["203.0.113.0/24"] }
      quiet:
        config: |
          api_server_access_profile {
            authorized_ip_ranges = ["203.0.113.0/24"]
          }

  - id: 4.0.0/cluster/api_server_access_profile
    title: An API server allow-list kept outside Terraform is removed
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: >-
      config.api_server_access_profile.authorized_ip_ranges == null && !ignored.api_server_access_profile &&
      !(filled(config.api_server_access_profile) && ignored.api_server_access_profile.authorized_ip_ranges) &&
      filled(state.api_server_access_profile.authorized_ip_ranges)
    edit:
      - fromState: { path: api_server_access_profile, arguments: [authorized_ip_ranges] }
      - fromState: { path: api_server_access_profile.authorized_ip_ranges }
    editIf: '!written.api_server_access_profile || filled(config.api_server_access_profile)'
    manual: >-
      Give {address} the ranges that it has now in api_server_access_profile.authorized_ip_ranges:
      {state.api_server_access_profile.authorized_ip_ranges}.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: name = "example"
        state: { api_server_access_profile: [{ authorized_ip_ranges: [203.0.113.0/24] }] }
        becomes: authorized_ip_ranges = ["203.0.113.0/24"]
      quiet:
        config: name = "example"
        state: { api_server_access_profile: [] }

  - id: 4.0.0/cluster/azure_active_directory_role_based_access_control.managed
    title: Entra ID integration is always managed, and the managed flag is removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    each: azure_active_directory_role_based_access_control
    # Without the legacy application ids, true is the only value that 3.x could deploy.
    when: >-
      config.azure_active_directory_role_based_access_control.managed ||
      (written.azure_active_directory_role_based_access_control.managed &&
      !written.azure_active_directory_role_based_access_control.client_app_id &&
      (unused || !known(config.azure_active_directory_role_based_access_control.managed)))
    edit:
      - remove:
          path: azure_active_directory_role_based_access_control.managed
          reads: length(value) > 0
      - remove: { path: azure_active_directory_role_based_access_control.client_app_id }
      - remove: { path: azure_active_directory_role_based_access_control.server_app_id }
      - remove: { path: azure_active_directory_role_based_access_control.server_app_secret }
    editIf: >-
      written.azure_active_directory_role_based_access_control.client_app_id ?
      config.azure_active_directory_role_based_access_control.managed &&
      state.azure_active_directory_role_based_access_control.managed != false :
      unused || !known(config.azure_active_directory_role_based_access_control.managed) ||
      config.azure_active_directory_role_based_access_control.managed
    manual: >-
      This block can also be given the legacy application ids. Pass --state, or check that every cluster made from it is
      on the managed integration and delete managed, client_app_id, server_app_id and server_app_secret.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          azure_active_directory_role_based_access_control {
            managed = true
            tenant_id = "tenant"
          }
        becomes: azure_active_directory_role_based_access_control { tenant_id = "tenant" }
      quiet:
        config: |
          azure_active_directory_role_based_access_control {
            tenant_id = "tenant"
          }

  - id: 4.0.0/cluster/azure_active_directory_role_based_access_control.client_app_id
    aliases:
      - 4.0.0/cluster/azure_active_directory_role_based_access_control.server_app_id
      - 4.0.0/cluster/azure_active_directory_role_based_access_control.server_app_secret
    title: The legacy Entra ID integration cannot be described any more
    detail: >-
      Deleting its arguments would pass validation, and switch the cluster to the managed integration with no admin
      group.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    each: azure_active_directory_role_based_access_control
    when: >-
      !filled(config.azure_active_directory_role_based_access_control.managed) &&
      (written.azure_active_directory_role_based_access_control.managed ||
      written.azure_active_directory_role_based_access_control.client_app_id ||
      written.azure_active_directory_role_based_access_control.server_app_id ||
      written.azure_active_directory_role_based_access_control.server_app_secret)
    manual: >-
      On 3.x, move {address} to the managed integration: replace client_app_id, server_app_id and server_app_secret with
      managed = true and admin_group_object_ids, and apply. That cannot be undone, and users must fetch their
      credentials again. If no cluster uses this block, delete it.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          azure_active_directory_role_based_access_control {
            client_app_id = "client"
            server_app_id = "server"
          }
      quiet:
        config: |
          azure_active_directory_role_based_access_control {
            managed = true
            tenant_id = "tenant"
          }

  - id: 4.0.0/cluster/azure_active_directory_role_based_access_control
    title: The Entra ID block needs tenant_id or admin_group_object_ids
    detail: An empty list of groups meets the rule and means the same as none.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    each: azure_active_directory_role_based_access_control
    when: >-
      !written.azure_active_directory_role_based_access_control.managed &&
      !written.azure_active_directory_role_based_access_control.client_app_id &&
      known(config.azure_active_directory_role_based_access_control.tenant_id) &&
      config.azure_active_directory_role_based_access_control.tenant_id == null &&
      config.azure_active_directory_role_based_access_control.admin_group_object_ids == null
    edit:
      - default:
          path: azure_active_directory_role_based_access_control.admin_group_object_ids
          value: []
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          azure_active_directory_role_based_access_control {
            managed = true
            azure_rbac_enabled = true
          }
        becomes: admin_group_object_ids = []
      quiet:
        config: |
          azure_active_directory_role_based_access_control {
            tenant_id = "tenant"
          }

  - id: 4.0.0/cluster/public_network_access_enabled
    title: public_network_access_enabled is removed
    detail: >-
      It has not reached Azure since 3.71.0. private_cluster_enabled is no substitute: changing that replaces the
      cluster.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - remove: { path: public_network_access_enabled, inline: true }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          name = "example"
          public_network_access_enabled = false
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 4.0.0/cluster/enable_pod_security_policy
    title: enable_pod_security_policy is removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: written.enable_pod_security_policy
    edit:
      - remove: { path: enable_pod_security_policy, reads: 'false' }
    editIf: '!known(config.enable_pod_security_policy) || !filled(config.enable_pod_security_policy)'
    manual: Switch pod security policies off on {address} and apply, then delete the argument.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          name = "example"
          enable_pod_security_policy = false
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 4.0.0/cluster/linux_profile.ssh_key.key_data
    title: An SSH key that differs from the deployed one now replaces the cluster
    kind: change
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: >-
      config.linux_profile && !ignored.linux_profile.ssh_key.key_data && filled(state.linux_profile.ssh_key.key_data) &&
      config.linux_profile.ssh_key.key_data != state.linux_profile.ssh_key.key_data
    manual: >-
      Make key_data on {address} equal to the deployed key, final newline included, or apply the new key on 3.x first.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          linux_profile {
            ssh_key {
              key_data = "ssh-rsa new"
            }
          }
        state: { linux_profile: [{ ssh_key: [{ key_data: ssh-rsa old }] }] }
      quiet:
        config: |
          linux_profile {
            ssh_key {
              key_data = "ssh-rsa old"
            }
          }
        state: { linux_profile: [{ ssh_key: [{ key_data: ssh-rsa old }] }] }

  - id: 4.0.0/cluster/windows_profile.admin_password
    title: windows_profile now needs admin_password
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    each: windows_profile
    when: >-
      !written.windows_profile.admin_password || (known(config.windows_profile.admin_password) &&
      config.windows_profile.admin_password == null)
    manual: >-
      Set the password that the Windows nodes of {address} have now. Without Windows pools you can delete the block
      instead, which changes nothing deployed.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          windows_profile {
            admin_username = "ops"
          }
      quiet:
        config: |
          windows_profile {
            admin_username = "ops"
            admin_password = "example"
          }

  - id: 4.0.0/cluster/custom_ca_trust_certificates_base64
    title: custom_ca_trust_certificates_base64 is missing until 4.36.0
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    fixed: 4.36.0
    when: written.custom_ca_trust_certificates_base64
    edit:
      - remove: { path: custom_ca_trust_certificates_base64 }
    editIf: '!filled(config.custom_ca_trust_certificates_base64)'
    manual: Move to 4.36.0 or later, which accepts the certificates as they are.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          name = "example"
          custom_ca_trust_certificates_base64 = []
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 4.0.0/data.cluster/azure_active_directory_role_based_access_control.managed
    title: The data source no longer says whether Entra ID integration is managed
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - reads:
          path: azure_active_directory_role_based_access_control.managed
          to: azure_active_directory_role_based_access_control
          as: length(value) > 0
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.azure_active_directory_role_based_access_control[0].managed
          }
        becomes: length(data.azurerm_kubernetes_cluster.example.azure_active_directory_role_based_access_control) > 0
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.azure_active_directory_role_based_access_control[0].tenant_id
          }

  - id: 4.0.0/data.cluster/azure_active_directory_role_based_access_control.client_app_id
    aliases: [4.0.0/data.cluster/azure_active_directory_role_based_access_control.server_app_id]
    title: The legacy Entra ID application ids can no longer be read
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: >-
      read.azure_active_directory_role_based_access_control.client_app_id ||
      read.azure_active_directory_role_based_access_control.server_app_id
    manual: Drop the reference, or pass the application id in as a variable.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.azure_active_directory_role_based_access_control[0].client_app_id
          }
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.id
          }

  - id: 4.0.0/data.cluster/custom_ca_trust_certificates_base64
    title: custom_ca_trust_certificates_base64 can no longer be read
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: read.custom_ca_trust_certificates_base64
    manual: Take the certificates from wherever the cluster itself gets them.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.custom_ca_trust_certificates_base64
          }
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.id
          }
