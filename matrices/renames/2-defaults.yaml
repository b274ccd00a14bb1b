# Defaults that azurerm 2.0 changes, where the schema history gives no edit.

formatVersion: 1
entries:
  - id: 2.0.0/availability_set/managed
    title: An availability set becomes managed by default, which replaces it
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_availability_set
    introduced: 2.0.0
    edit:
      - default: { path: managed, value: false, newDefault: true }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: name = "example"
        becomes: managed = false
      quiet:
        config: managed = true

  - id: 2.0.0/frontdoor/routing_rule.forwarding_configuration.cache_query_parameter_strip_directive
    title: Front Door starts to strip query strings by default
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_frontdoor
    introduced: 2.0.0
    edit:
      - default:
          path: routing_rule.forwarding_configuration.cache_query_parameter_strip_directive
          value: StripNone
          newDefault: StripAll
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          routing_rule {
            forwarding_configuration {}
          }
        becomes: cache_query_parameter_strip_directive = "StripNone"
      quiet:
        config: |
          routing_rule {
            forwarding_configuration {
              cache_query_parameter_strip_directive = "StripAll"
            }
          }

  - id: 2.0.0/frontdoor/routing_rule.forwarding_configuration.forwarding_protocol
    title: Front Door starts to forward over HTTPS only by default
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_frontdoor
    introduced: 2.0.0
    edit:
      - default:
          path: routing_rule.forwarding_configuration.forwarding_protocol
          value: MatchRequest
          newDefault: HttpsOnly
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          routing_rule {
            forwarding_configuration {}
          }
        becomes: forwarding_protocol = "MatchRequest"
      quiet:
        config: |
          routing_rule {
            forwarding_configuration {
              forwarding_protocol = "HttpsOnly"
            }
          }

  - id: 2.0.0/frontdoor/routing_rule.forwarding_configuration.cache_enabled
    title: Front Door stops caching by default
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_frontdoor
    introduced: 2.0.0
    edit:
      - default: { path: routing_rule.forwarding_configuration.cache_enabled, value: true, newDefault: false }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v2.0.0/website/docs/guides/2.0-upgrade-guide.html.markdown
    examples:
      fires:
        config: |
          routing_rule {
            forwarding_configuration {}
          }
        becomes: cache_enabled = true
      quiet:
        config: |
          routing_rule {
            forwarding_configuration {
              cache_enabled = false
            }
          }
