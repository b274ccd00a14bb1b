# Who can reach the API server, and by which name.

formatVersion: 1
entries:
  - id: private-cluster-public-fqdn-replaces-cluster
    title: A private cluster's public FQDN setting replaces it
    detail: >-
      private_cluster_public_fqdn_enabled defaults to false and forces a new cluster, while Azure may report it as on.
    workaround: Set private_cluster_public_fqdn_enabled to the value that Azure reports.
    kind: fault
    class: blocks
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 2.73.0
    fixed: 2.78.0
    when: >-
      (filled(config.private_cluster_enabled) || filled(config.private_link_enabled)) && state.id != null &&
      !ignored.private_cluster_public_fqdn_enabled && filled(config.private_cluster_public_fqdn_enabled) !=
      filled(state.private_cluster_public_fqdn_enabled)
    edit:
      - fromState: { path: private_cluster_public_fqdn_enabled, overwrite: true, unless: [null], otherwise: review }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/13099
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/12780
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/13413
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/d347dedf86
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/072d02ffb3
    examples:
      fires:
        config: private_cluster_enabled = true
        state: { id: example, private_cluster_public_fqdn_enabled: true }
        becomes: private_cluster_public_fqdn_enabled = true
      quiet:
        config: private_cluster_enabled = true
        state: { id: example, private_cluster_public_fqdn_enabled: false }

  - id: run-command-update-crash
    title: Changing run_command_enabled crashes the provider
    detail: The update assumes that Azure returns an API server access profile. An imported cluster may have none.
    workaround: Ignore changes to run_command_enabled.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_kubernetes_cluster
    introduced: 3.4.0
    fixed: 3.9.0
    when: '!ignored.run_command_enabled && outside("whether Azure returns an API server access profile")'
    errors:
      - invalid memory address or nil pointer dereference
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/16967
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/15029
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/17005
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/468f3bbd94
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c073b5f010
    examples:
      fires:
        config: name = "example"
      quiet:
        config: lifecycle { ignore_changes = [run_command_enabled] }

  - id: authorized-ip-ranges-cannot-be-cleared
    title: Removing the authorized IP ranges leaves them in force
    detail: >-
      Both spellings of the list are computed here, so an empty or absent list plans no change. Later releases plan the
      removal but still leave an empty list out of the request.
    workaround: Clear the list with the Azure CLI, or set it to ["0.0.0.0/0"].
    kind: fault
    class: advice
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 3.39.0
    fixed: 4.0.0
    when: >-
      !filled(config.api_server_authorized_ip_ranges) && !filled(config.api_server_access_profile.authorized_ip_ranges)
      && (filled(state.api_server_authorized_ip_ranges) || filled(state.api_server_access_profile.authorized_ip_ranges))
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20085
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/23317
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/19438
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/9ca034c43c
    examples:
      fires:
        config: name = "example"
        state: { api_server_authorized_ip_ranges: [192.0.2.0/24] }
      quiet:
        config: api_server_authorized_ip_ranges = ["192.0.2.0/24"]
        state: { api_server_authorized_ip_ranges: [192.0.2.0/24] }

  - id: deprecated-authorized-ip-ranges-edits-lost
    title: Edits to api_server_authorized_ip_ranges never reach Azure
    detail: >-
      The computed copy of the list in api_server_access_profile takes priority. The apply succeeds with the old ranges,
      and the change is planned again.
    workaround: Move the list to api_server_access_profile.authorized_ip_ranges.
    kind: fault
    class: advice
    effect: perpetual-diff
    resource: azurerm_kubernetes_cluster
    introduced: 3.39.0
    fixed: 4.0.0
    when: filled(config.api_server_authorized_ip_ranges)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/21119
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/21411
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/19438
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/9ca034c43c
    examples:
      fires:
        config: api_server_authorized_ip_ranges = ["192.0.2.0/24"]
      quiet:
        config: api_server_access_profile { authorized_ip_ranges = ["192.0.2.0/24"] }

  - id: public-network-access-flag-ignored
    title: public_network_access_enabled = false does nothing
    detail: >-
      The value is stored in state and never sent. The changelog says that Azure did not act on it before either, so the
      upgrade changes nothing deployed, but the API server is not closed off.
    workaround: Use authorized IP ranges, or a private cluster.
    kind: fault
    class: advice
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 3.71.0
    fixed: 4.0.0
    when: config.public_network_access_enabled != null && !filled(config.public_network_access_enabled)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22478
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/3b28707575
    examples:
      fires:
        config: public_network_access_enabled = false
      quiet:
        config: public_network_access_enabled = true

  - id: empty-api-server-access-profile-diff
    title: An api_server_access_profile with no ranges shows a change in every plan
    detail: The provider reads back no block when Azure reports no ranges, so each plan adds the block again.
    workaround: Make the block dynamic, and yield it only when there are ranges.
    kind: fault
    class: blocks
    effect: perpetual-diff
    resource: azurerm_kubernetes_cluster
    introduced: 3.114.0
    when: >-
      known(config.api_server_access_profile) && config.api_server_access_profile != null &&
      !ignored.api_server_access_profile.authorized_ip_ranges &&
      !filled(config.api_server_access_profile.authorized_ip_ranges) &&
      !filled(config.api_server_access_profile.vnet_integration_enabled) &&
      !filled(config.api_server_access_profile.virtual_network_integration_enabled) &&
      config.api_server_access_profile.subnet_id == null
    edit:
      - keepIf:
          {
            path: api_server_access_profile,
            condition: 'try(length(config.api_server_access_profile.authorized_ip_ranges), 0) > 0',
          }
    editIf: >-
      !filled(config.api_server_access_profile.vnet_integration_enabled) &&
      !filled(config.api_server_access_profile.virtual_network_integration_enabled) &&
      config.api_server_access_profile.subnet_id == null
    manual: >-
      Make api_server_access_profile in {address} dynamic, so that it is there only with ranges or VNet integration.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/27119
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26771
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/26f2403f47
    examples:
      fires:
        config: api_server_access_profile { authorized_ip_ranges = [] }
      quiet:
        config: api_server_access_profile { authorized_ip_ranges = ["192.0.2.0/24"] }

  - id: empty-api-server-access-profile-panics
    title: An empty api_server_access_profile crashes the provider
    detail: It happens when the cluster is created, or when its API server settings change.
    workaround: Leave the block out.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    fixed: 4.0.1
    when: >-
      config.api_server_access_profile != null && !filled(config.api_server_access_profile.authorized_ip_ranges)
    errors:
      - interface conversion
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/27183
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/c4813c58f8
    examples:
      fires:
        config: |
          api_server_access_profile {}
          lifecycle { ignore_changes = [api_server_access_profile] }
      quiet:
        config: api_server_access_profile { authorized_ip_ranges = ["192.0.2.0/24"] }

  - id: api-server-subnet-omitted-replaces-cluster
    title: An API server subnet that the configuration omits replaces the cluster
    detail: >-
      4.0.0 to 4.45.1 had no subnet_id for API server VNet integration. It is now read into state again, and going from
      a subnet to none forces a new cluster.
    workaround: >-
      Set api_server_access_profile.subnet_id and virtual_network_integration_enabled = true in the same change as the
      upgrade.
    kind: fault
    class: blocks-with-state
    effect: replace
    inferred: true
    resource: azurerm_kubernetes_cluster
    introduced: 4.46.0
    edit:
      - fromState: { path: api_server_access_profile, arguments: [subnet_id] }
      - fromState: { path: api_server_access_profile.subnet_id }
      - set: { path: api_server_access_profile.virtual_network_integration_enabled, to: true, ifAbsent: true }
    variants:
      - from: < 4.46.0
        when: >-
          config.api_server_access_profile.subnet_id == null && !ignored.api_server_access_profile.subnet_id &&
          filled(state.api_server_access_profile.subnet_id)
      - from: '>= 4.46.0'
        when: >-
          known(state.api_server_access_profile.subnet_id) && config.api_server_access_profile.subnet_id == null &&
          !ignored.api_server_access_profile.subnet_id && filled(state.api_server_access_profile.subnet_id)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/27640
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/30559
      - https://github.com/hashicorp/terraform-provider-azurerm/commit/3c540a2e89
    examples:
      fires:
        config: name = "example"
        state:
          api_server_access_profile:
            - subnet_id: /subnets/api
              virtual_network_integration_enabled: true
        becomes: subnet_id = "/subnets/api"
      quiet:
        config: name = "example"
        state: { api_server_access_profile: [{ subnet_id: '' }] }
