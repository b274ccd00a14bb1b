# Defaults that azurerm 3.0 changes, where the schema history gives no edit.

formatVersion: 1
entries:
  - id: 3.0.0/mysql_server/ssl_minimal_tls_version_enforced
    title: The server starts to refuse TLS below 1.2
    kind: change
    class: blocks
    effect: silent-change
    resource: [azurerm_mysql_server, azurerm_postgresql_server]
    introduced: 3.0.0
    edit:
      - default: { path: ssl_minimal_tls_version_enforced, value: TLSEnforcementDisabled, newDefault: TLS1_2 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        becomes: ssl_minimal_tls_version_enforced = "TLSEnforcementDisabled"
      quiet:
        config: ssl_minimal_tls_version_enforced = "TLS1_2"

  - id: 3.0.0/automation_schedule/timezone
    title: The default time zone is respelled
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_automation_schedule
    introduced: 3.0.0
    edit:
      - default: { path: timezone, value: UTC, newDefault: Etc/UTC }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        becomes: timezone = "UTC"
      quiet:
        config: timezone = "Etc/UTC"

  - id: 3.0.0/frontdoor_rules_engine/rule.match_condition.negate_condition
    title: A match condition is no longer negated by default
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_frontdoor_rules_engine
    introduced: 3.0.0
    edit:
      - default: { path: rule.match_condition.negate_condition, value: true, newDefault: false }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          rule {
            match_condition {}
          }
        becomes: negate_condition = true
      quiet:
        config: |
          rule {
            match_condition {
              negate_condition = false
            }
          }

  - id: 3.0.0/iothub_dps/linked_hub.allocation_weight
    title: A linked hub starts to have a weight of 1
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_iothub_dps
    introduced: 3.0.0
    edit:
      - default: { path: linked_hub.allocation_weight, value: 0, newDefault: 1 }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: linked_hub {}
        becomes: allocation_weight = 0
      quiet:
        config: |
          linked_hub {
            allocation_weight = 1
          }

  - id: 3.0.0/iothub_dps/linked_hub.apply_allocation_policy
    title: A linked hub starts to follow the allocation policy
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_iothub_dps
    introduced: 3.0.0
    edit:
      - default: { path: linked_hub.apply_allocation_policy, value: false, newDefault: true }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.2.0/website/docs/guides/3.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: linked_hub {}
        becomes: apply_allocation_policy = false
      quiet:
        config: |
          linked_hub {
            apply_allocation_policy = true
          }
