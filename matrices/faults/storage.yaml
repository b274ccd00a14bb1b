# Storage accounts and container registries.

formatVersion: 1
entries:
  - id: dns-endpoint-type-replaces-storage-account
    title: A storage account is replaced to set dns_endpoint_type
    detail: >-
      Azure reports no type for an account that was created without one, and the default of the new argument forces a
      replacement, which deletes the data.
    workaround: Ignore changes to dns_endpoint_type.
    kind: fault
    class: blocks
    effect: replace
    resource: azurerm_storage_account
    introduced: 3.97.0
    fixed: 3.97.1
    when: >-
      !ignored.dns_endpoint_type && (!known(state.id) || state.id != null) && !(known(state.dns_endpoint_type) &&
      filled(state.dns_endpoint_type))
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25367
    examples:
      fires:
        config: name = "example"
      quiet:
        config: name = "example"
        state: { dns_endpoint_type: 'Standard' }

  - id: storage-routing-preference-crash
    title: A refresh crashes on an incomplete routing preference
    detail: The read assumes that a routing preference has both of its publish flags.
    workaround: Set both flags with the Azure CLI.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_storage_account
    introduced: 3.84.0
    fixed: 3.85.0
    when: outside("which routing flags Azure returns")
    errors:
      - 'flattenAndSetAzureRmStorageAccountPrimaryEndpoints'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/24228
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.85.0
        config: name = "example"

  - id: storage-share-properties-crash
    title: Creating a standard account with share_properties can crash the provider
    detail: The check for SMB multichannel assumes that the SMB settings exist.
    kind: fault
    class: advice
    effect: crash
    resource: azurerm_storage_account
    introduced: 3.25.0
    fixed: 3.33.0
    when: config.share_properties != null && !same(config.account_tier, "Premium")
    errors:
      - 'resourceStorageAccountCreate'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/19298
    examples:
      fires:
        config: share_properties {}
      quiet:
        config: name = "example"

  - id: storage-data-source-files-authentication
    title: The data source fails for an account with Azure Files authentication
    detail: It stores default_share_level_permission, which its schema lacks.
    kind: fault
    class: advice
    effect: plan-fails
    resource: data.azurerm_storage_account
    introduced: 3.115.0
    fixed: 3.116.0
    when: outside("whether the account has Azure Files authentication")
    errors:
      - 'Invalid address to set: []string{"azure_files_authentication"'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/26996
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.116.0
        config: name = "example"

  - id: registry-virtual-network-rules-dropped
    title: network_rule_set.virtual_network is missing from this release
    detail: >-
      A configuration that has it is refused. The state of any Premium registry holds it too, which breaks terraform
      show and a plan with -target.
    kind: fault
    class: blocks
    effect: invalid
    resource: azurerm_container_registry
    introduced: 3.21.0
    fixed: 3.21.1
    when: written.network_rule_set.virtual_network
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/18241
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/18232
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/18239
    examples:
      fires:
        config: |
          network_rule_set {
            virtual_network { action = "Allow" }
          }
      quiet:
        config: name = "example"

  - id: threat-protection-read-fails
    title: A refresh of a storage account fails in a region without Advanced Threat Protection
    kind: fault
    class: advice
    effect: plan-fails
    resource: azurerm_storage_account
    introduced: 1.32.0
    fixed: 1.32.1
    when: outside("whether the region offers Advanced Threat Protection")
    errors:
      - reading the advanced threat protection settings
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/3976
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/3947
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 1.32.1
        config: name = "example"

  - id: static-website-read-needs-data-role
    title: A refresh of a StorageV2 account needs a blob data role
    detail: The static website is read with the caller's own token, where 2.1.0 uses the account key.
    kind: fault
    class: blocks
    effect: plan-fails
    inferred: true
    resource: azurerm_storage_account
    introduced: 2.0.0
    fixed: 2.1.0
    when: config.account_kind == null || same(config.account_kind, "StorageV2")
    errors:
      - AuthorizationPermissionMismatch
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/5869
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/6050
    examples:
      fires:
        config: account_kind = "StorageV2"
      quiet:
        config: account_kind = "BlobStorage"

  - id: storage-read-calls-data-plane
    title: A refresh of a storage account reads more service properties
    detail: >-
      It reads queue properties from 1.32.0, the static website from 2.0.0 and share properties from 2.64.0, and no
      longer ignores a 404 from 3.40.0. The first two fail where the account's endpoints are unreachable or refuse the
      caller.
    workaround: Run Terraform from a network that reaches the account, and set storage_use_azuread if keys are disabled.
    kind: change
    class: advice
    effect: plan-fails
    resource: azurerm_storage_account
    introduced: 1.32.0
    when: >-
      (config.network_rules != null || declares("azurerm_private_endpoint")) && outside("whether the account can be
      reached")
    variants:
      - introduced: 1.32.0
      - introduced: 2.0.0
      - introduced: 3.40.0
    errors:
      - reading queue properties for AzureRM Storage Account
      - reading static website for AzureRM Storage Account
      - reading share properties for AzureRM Storage Account
      - reading blob properties for AzureRM Storage Account
      - retrieving queue properties for Storage Account
      - retrieving static website properties for Storage Account
      - retrieving static website for Storage Account
      - retrieving share properties for Storage Account
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/3997
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20899
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/24982
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/19062
    examples:
      fires:
        config: network_rules { default_action = "Deny" }
      quiet:
        config: name = "example"

  - id: storage-data-plane-signs-with-wrong-key
    title: Storage requests are signed with the last key that Azure lists, and may be refused
    kind: fault
    class: advice
    effect: plan-fails
    resource:
      - azurerm_storage_account
      - azurerm_storage_container
      - azurerm_storage_share
      - data.azurerm_storage_container
      - data.azurerm_storage_share
    introduced: 3.98.0
    fixed: 3.100.0
    when: outside("which keys the account has")
    errors:
      - 'unmarshalling response: could not parse response body'
      - The MAC signature found in the HTTP request
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/25521
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/25527
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25652
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.100.0
        config: name = "example"

  - id: storage-queue-uses-table-endpoint
    title: Requests for a storage queue go to the table endpoint
    kind: fault
    class: blocks
    effect: apply-fails
    inferred: true
    resource: azurerm_storage_queue
    introduced: 3.96.0
    fixed: 3.97.0
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/25291
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25262
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.97.0
        config: name = "example"

  - id: blob-public-access-switched-on
    title: allow_blob_public_access defaults to true, and is switched on
    detail: 2.20.0 changes the default to false.
    kind: fault
    class: blocks
    effect: silent-change
    inferred: true
    resource: azurerm_storage_account
    introduced: 2.19.0
    fixed: 2.20.0
    when: config.allow_blob_public_access == null && !ignored.allow_blob_public_access
    manual: Set allow_blob_public_access in {address} to the value that the account needs.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/7781
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/7784
    examples:
      fires:
        config: name = "example"
      quiet:
        config: allow_blob_public_access = false

  - id: storage-settings-refused-outside-public-cloud
    title: A storage account in the US Government or China cloud cannot be created or updated
    detail: The provider sends allow_blob_public_access and, from 2.22.0, min_tls_version, which those clouds lacked.
    kind: fault
    class: blocks
    effect: apply-fails
    resource: azurerm_storage_account
    introduced: 2.19.0
    fixed: 2.24.0
    when: >-
      known(config.location) && filled(config.location) && matches(lower(replace(config.location, " ", "")),
      "^(usgov|usdod|china)")
    errors:
      - FeatureNotAvailableInRegion
      - minimumTlsVersion feature is not available in this region
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/7812
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/8057
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/8083
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/8148
    examples:
      fires:
        config: location = "USGov Virginia"
      quiet:
        config: location = "westeurope"

  - id: minimum-tls-version-drifts
    title: min_tls_version is planned for an account that Azure holds no version for
    detail: The read stores no value then, so the plan adds the default.
    kind: fault
    class: advice
    effect: perpetual-diff
    resource: azurerm_storage_account
    introduced: 2.22.0
    fixed: 2.23.0
    when: '!ignored.min_tls_version && outside("whether Azure reports a TLS version")'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/8152
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 2.23.0
        config: name = "example"

  - id: large-file-shares-switched-off
    title: A plan fails for an account whose large file shares were enabled outside Terraform
    detail: The new argument defaults to false, and the provider refuses to disable the feature.
    workaround: Set large_file_share_enabled to true.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: azurerm_storage_account
    introduced: 2.31.0
    fixed: 2.31.1
    when: >-
      config.large_file_share_enabled == null && !ignored.large_file_share_enabled && (same(config.account_kind,
      "FileStorage") || (known(state.large_file_share_enabled) && filled(state.large_file_share_enabled)))
    errors:
      - "`large_file_share_enabled` cannot be disabled once it's been enabled"
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/8807
    examples:
      fires:
        config: account_kind = "FileStorage"
      quiet:
        config: account_kind = "StorageV2"

  - id: encryption-key-type-replaces-account-without-refresh
    title: A plan without a refresh replaces a storage account to set its encryption key types
    detail: Earlier states hold no value for these arguments, whose defaults force a replacement. A refresh stores them.
    workaround: Do not pass -refresh=false to the first plan.
    kind: change
    class: advice
    effect: replace
    resource: azurerm_storage_account
    introduced: 2.86.0
    when: >-
      !ignored.queue_encryption_key_type && !ignored.table_encryption_key_type && outside("whether plans skip the
      refresh")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/14279
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/14282
    examples:
      fires:
        config: name = "example"
      quiet:
        config: lifecycle { ignore_changes = [queue_encryption_key_type, table_encryption_key_type] }

  - id: cross-tenant-replication-drifts
    title: cross_tenant_replication_enabled is planned for an account that 2.x created
    detail: Azure reports no value for such an account, so the plan adds the default.
    kind: change
    class: advice
    effect: perpetual-diff
    resource: azurerm_storage_account
    introduced: 3.5.0
    fixed: 3.65.0
    when: '!ignored.cross_tenant_replication_enabled && outside("whether Azure reports cross-tenant replication")'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/17302
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/21664
    examples:
      fires:
        config: name = "example"
      quiet:
        config: lifecycle { ignore_changes = [cross_tenant_replication_enabled] }

  - id: customer-managed-key-update-fails
    title: A change to a storage account's customer-managed key fails
    detail: The update passes the account's name as the subscription in which to find the vault.
    kind: fault
    class: blocks
    effect: apply-fails
    inferred: true
    resource: azurerm_storage_account
    introduced: 3.83.0
    fixed: 3.95.0
    when: config.customer_managed_key != null
    errors:
      - InvalidSubscriptionId
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/25148
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.95.0
    examples:
      fires:
        config: customer_managed_key { key_vault_key_id = "https://a.vault.azure.net/keys/b" }
      quiet:
        config: name = "example"

  - id: storage-combination-refused
    title: The provider refuses blob versioning for this kind of storage account
    detail: >-
      A create, or a change to blob_properties, fails with a hierarchical namespace from 3.33.0, and with the kind
      Storage from 3.74.0.
    kind: change
    class: advice
    effect: apply-fails
    resource: azurerm_storage_account
    introduced: 3.33.0
    variants:
      - when: filled(config.blob_properties.versioning_enabled) && filled(config.is_hns_enabled)
      - introduced: 3.74.0
        when: filled(config.blob_properties.versioning_enabled) && same(config.account_kind, "Storage")
    errors:
      - "`versioning_enabled` can't be true when `is_hns_enabled` is true"
      - 'can not be configured when `kind` is set to `Storage` (v1)'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/19418
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23288
    examples:
      fires:
        config: |
          is_hns_enabled = true
          blob_properties { versioning_enabled = true }
      quiet:
        config: blob_properties { versioning_enabled = true }

  - id: registry-private-access-needs-premium
    title: A registry below Premium cannot be created with public access disabled
    kind: change
    class: advice
    effect: apply-fails
    resource: azurerm_container_registry
    introduced: 3.106.0
    when: >-
      config.public_network_access_enabled != null && !filled(config.public_network_access_enabled) &&
      !same(config.sku, "Premium")
    errors:
      - '`public_network_access_enabled` can only be disabled for a Premium Sku'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.106.0
    examples:
      fires:
        config: |
          sku = "Basic"
          public_network_access_enabled = false
      quiet:
        config: sku = "Basic"
