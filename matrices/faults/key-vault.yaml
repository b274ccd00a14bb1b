# Key Vault, and the disk encryption sets that use it.

formatVersion: 1
entries:
  - id: expiration-date-unknown-replaces-key
    title: A key or secret whose expiration_date is unknown until apply is replaced
    detail: >-
      Removing the date forces a replacement, and a date that is unknown during the plan counts as removed, as one
      from time_rotating is at each rotation. Data that is encrypted with the old key can become unreadable.
    workaround: Use a date that is known during the plan, or ignore changes to expiration_date.
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_key_vault_key
    introduced: 3.74.0
    when: >-
      (unknownFrom(config.expiration_date, "^timestamp") || unknownFrom(stateless.expiration_date,
      "(^|[.])time_rotating[.]")) && !ignored.expiration_date
    variants:
      - fixed: 3.94.0
      - introduced: 4.8.0
      - resource: azurerm_key_vault_secret
        introduced: 4.21.0
        fixed: 4.24.0
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/24965
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23327
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/25000
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/28494
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/28920
    examples:
      fires:
        config: expiration_date = timeadd(timestamp(), "2160h")
      quiet:
        config: expiration_date = "2031-01-01T00:00:00Z"

  - id: key-read-needs-rotation-permission
    title: A refresh of a key needs the GetRotationPolicy permission
    detail: Every read also requests the key's rotation policy, and fails if that is forbidden.
    workaround: Add GetRotationPolicy to the access policy of each identity that runs Terraform.
    kind: change
    class: advice
    effect: plan-fails
    resource: azurerm_key_vault_key
    introduced: 3.46.0
    when: outside("whether the caller may read rotation policies")
    errors:
      - 'current client lacks permissions to read Key Rotation Policy'
      - 'GetKeyRotationPolicy'
    sources:
      - https://github.com/StatCan/aaw/issues/2037
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.46.0
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.45.0
        config: name = "example"

  - id: vault-read-calls-data-plane
    title: A refresh of a vault calls its data plane
    detail: Every read also requests the certificate contacts, which times out where the vault cannot be reached.
    workaround: Run Terraform from a network that reaches the vault.
    kind: change
    class: advice
    effect: plan-fails
    resource: azurerm_key_vault
    introduced: 2.34.0
    when: config.network_acls != null && outside("whether the vault can be reached")
    errors:
      - 'retrieving `contact` for KeyVault'
      - 'GetCertificateContacts'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v2.34.0
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23823
    examples:
      fires:
        config: network_acls { default_action = "Deny" }
      quiet:
        config: name = "example"

  - id: vault-retention-defaults-to-90-days
    title: soft_delete_retention_days defaults to 90
    detail: A vault with another retention period is planned for an update, which Azure refuses.
    workaround: Set soft_delete_retention_days to the deployed value.
    kind: change
    class: blocks-with-state
    effect: apply-fails
    inferred: true
    resource: azurerm_key_vault
    introduced: 2.42.0
    when: known(state.soft_delete_retention_days)
    edit:
      - fromState: { path: soft_delete_retention_days, unless: [90, 0, null] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v2.42.0
    examples:
      fires:
        config: name = "example"
        state: { soft_delete_retention_days: 7 }
        becomes: soft_delete_retention_days = 7
      quiet:
        config: name = "example"
        state: { soft_delete_retention_days: 90 }

  - id: vault-contact-refused-on-create
    title: A vault with contact blocks can no longer be created
    detail: Existing vaults keep working.
    workaround: Use azurerm_key_vault_certificate_contacts.
    kind: change
    class: advice
    effect: apply-fails
    resource: azurerm_key_vault
    introduced: 3.104.0
    fixed: 5.0.0
    when: config.contact != null
    errors:
      - '`contact` field is not supported for new key vaults'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/releases/tag/v3.104.0
    examples:
      fires:
        config: contact { email = "a@example.com" }
      quiet:
        config: name = "example"

  - id: certificate-of-unknown-issuer-times-out
    title: Creating a certificate with the issuer Unknown times out
    detail: The provider polls for an issuance that only a manual merge completes.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_key_vault_certificate
    introduced: 3.69.0
    fixed: 3.73.0
    when: same(config.certificate_policy.issuer_parameters.name, "Unknown")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23214
    examples:
      fires:
        config: |
          certificate_policy {
            issuer_parameters { name = "Unknown" }
          }
      quiet:
        config: name = "example"

  - id: disk-encryption-set-needs-versionless-key
    title: A disk encryption set with automatic rotation refuses a versioned key id
    detail: >-
      Each create or update now checks that key_vault_key_id has no version when auto_key_rotation_enabled is true.
    workaround: Pass the key's versionless_id.
    kind: change
    class: blocks
    effect: apply-fails
    inferred: true
    resource: azurerm_disk_encryption_set
    introduced: 3.70.0
    when: >-
      filled(config.auto_key_rotation_enabled) && (refersTo(config.key_vault_key_id, "azurerm_key_vault_key.id") ||
      (known(config.key_vault_key_id) && matches(config.key_vault_key_id, "/keys/[^/]+/[^/]+")))
    edit:
      - move: { from: key_vault_key_id, to: key_vault_key_id, as: owner.versionless_id }
    editIf: filled(config.auto_key_rotation_enabled) && source.key_vault_key_id == "azurerm_key_vault_key.id"
    manual: Set key_vault_key_id in {address} to the versionless_id of the key.
    errors:
      - 'expected a key vault key with a versionless ID'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22893
    examples:
      fires:
        config: |
          auto_key_rotation_enabled = true
          key_vault_key_id = azurerm_key_vault_key.main.id
        rest: resource "azurerm_key_vault_key" "main" {}
        becomes: key_vault_key_id = azurerm_key_vault_key.main.versionless_id
      quiet:
        config: |
          auto_key_rotation_enabled = true
          key_vault_key_id = azurerm_key_vault_key.main.versionless_id
        rest: resource "azurerm_key_vault_key" "main" {}

  - id: vault-uri-breaks-refresh
    title: A refresh of a secret, key or certificate fails because state holds no key_vault_id
    detail: The read needs the new argument, and does not fall back to vault_uri.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: [azurerm_key_vault_secret, azurerm_key_vault_key, azurerm_key_vault_certificate]
    introduced: 1.22.0
    fixed: 1.22.1
    from: < 1.22.0
    when: '!known(state.id) || state.id != null'
    errors:
      - keyVaultId is empty
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/2865
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/2874
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 1.22.1
        config: name = "example"

  - id: us-government-vault-token-refused
    title: Secrets, keys and certificates cannot be read in the US Government cloud
    detail: The provider requests a token for the wrong Key Vault endpoint.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: provider
    introduced: 3.0.0
    fixed: 3.3.0
    variants:
      - when: >-
          filled(config.environment) && matches(lower(config.environment), "usgovernment") &&
          (declares("azurerm_key_vault_secret") || declares("data.azurerm_key_vault_secret") ||
          declares("azurerm_key_vault_key") || declares("data.azurerm_key_vault_key") ||
          declares("azurerm_key_vault_certificate") || declares("data.azurerm_key_vault_certificate"))
      - resource:
          - azurerm_key_vault_secret
          - azurerm_key_vault_key
          - azurerm_key_vault_certificate
          - data.azurerm_key_vault_secret
          - data.azurerm_key_vault_key
          - data.azurerm_key_vault_certificate
        when: known(state.id) && matches(state.id, "[.]usgovcloudapi[.]net/")
    errors:
      - AADSTS500011
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/16291
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/16455
    examples:
      fires:
        config: environment = "usgovernment"
        rest: data "azurerm_key_vault_secret" "main" {}
      quiet:
        config: environment = "public"
        rest: data "azurerm_key_vault_secret" "main" {}

  - id: managed-storage-account-id-rejected
    title: A refresh of a storage account that Key Vault manages fails on its id
    detail: The parser accepts only keys, secrets and certificates.
    kind: fault
    class: blocks
    effect: plan-fails
    resource: azurerm_key_vault_managed_storage_account
    introduced: 3.63.0
    fixed: 3.69.0
    errors:
      - "key vault 'NestedItemType' should be one of"
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/22757
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/22707
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 3.69.0
        config: name = "example"

  - id: private-vault-contact-refused
    title: Any update of a vault with contact blocks and no public access fails
    workaround: Use azurerm_key_vault_certificate_contacts.
    kind: fault
    class: advice
    effect: apply-fails
    resource: azurerm_key_vault
    introduced: 3.93.0
    fixed: 4.10.0
    when: >-
      config.contact != null && config.public_network_access_enabled != null &&
      !filled(config.public_network_access_enabled)
    errors:
      - '`contact` cannot be specified when `public_network_access_enabled` is set to `false`'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/23823
    examples:
      fires:
        config: |
          public_network_access_enabled = false
          contact { email = "a@example.com" }
      quiet:
        config: contact { email = "a@example.com" }
