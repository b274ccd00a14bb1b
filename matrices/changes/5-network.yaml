# Networks, gateways and private DNS in azurerm 5.x.

formatVersion: 1
entries:
  - id: 5.0.0/subnet/service_endpoints
    title: service_endpoints becomes one service_endpoint block for each service
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_subnet
    introduced: 5.0.0
    edit:
      - toBlocks: { from: service_endpoints, to: service_endpoint, argument: service }
    followUp: The blocks are ordered. If the plan swaps them, list them as it shows.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/network/subnet_resource.go
    examples:
      fires:
        config: service_endpoints = ["Microsoft.Sql"]
        becomes: service_endpoint { service = "Microsoft.Sql" }
      quiet:
        config: |
          service_endpoint {
            service = "Microsoft.Sql"
          }

  - id: 5.0.0/virtual_network/subnet.service_endpoints
    title: subnet.service_endpoints becomes one service_endpoint block for each service
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_virtual_network
    introduced: 5.0.0
    edit:
      - toBlocks:
          from: subnet.service_endpoints
          to: subnet.service_endpoint
          argument: service
    followUp: The blocks are ordered. If the plan swaps them, list them as it shows.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/network/virtual_network_resource.go
    examples:
      fires:
        config: |
          subnet {
            service_endpoints = ["Microsoft.Sql"]
          }
        becomes: service_endpoint { service = "Microsoft.Sql" }
      quiet:
        config: |
          subnet {
            service_endpoint {
              service = "Microsoft.Sql"
            }
          }

  - id: 5.0.0/lb/subnet_id
    aliases: [5.0.0/lb/public_ip_address_id]
    title: A load balancer's top-level subnet_id and public_ip_address_id are removed
    detail: They never reached Azure. Those in frontend_ip_configuration stay.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_lb
    introduced: 5.0.0
    edit:
      - remove: { path: subnet_id }
      - remove: { path: public_ip_address_id }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/loadbalancer/lb_resource.go
    examples:
      fires:
        config: |
          name = "example"
          subnet_id = "nodes"
          location = "westeurope"
        becomes: name = "example" location = "westeurope"
      quiet:
        config: name = "example"

  - id: 5.0.0/application_gateway/authentication_certificate
    title: A gateway's authentication certificates are removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_gateway
    introduced: 5.0.0
    when: written.authentication_certificate || written.backend_http_settings.authentication_certificate
    edit:
      - remove: { path: backend_http_settings.authentication_certificate }
      - remove: { path: authentication_certificate }
    editIf: '!filled(config.authentication_certificate)'
    manual: >-
      On 4.x, move {address} to a v2 SKU with trusted_root_certificate, which takes the root certificate instead of the
      backend's own.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/network/application_gateway_resource.go
    examples:
      fires:
        config: |
          authentication_certificate {
            name = "backend"
          }
      quiet:
        config: name = "example"

  - id: 5.0.0/application_gateway/enable_http2
    title: enable_http2 is renamed to http2_enabled
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_gateway
    introduced: 5.0.0
    edit:
      - move: { from: enable_http2, to: http2_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/network/application_gateway_resource.go
    examples:
      fires:
        config: enable_http2 = true
        becomes: http2_enabled = true
      quiet:
        config: http2_enabled = true

  - id: 5.0.0/application_gateway/http2_enabled
    title: http2_enabled is reset to false unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_application_gateway
    introduced: 5.0.0
    edit:
      - fromState: { path: http2_enabled }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/network/application_gateway_resource.go
    examples:
      fires:
        config: name = "example"
        state: { http2_enabled: true }
        becomes: http2_enabled = true
      quiet:
        config: name = "example"
        state: { http2_enabled: false }

  - id: 5.0.0/application_gateway/ssl_profile.verify_client_cert_issuer_dn
    title: ssl_profile.verify_client_cert_issuer_dn is renamed to verify_client_certificate_issuer_dn
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_gateway
    introduced: 5.0.0
    edit:
      - move:
          from: ssl_profile.verify_client_cert_issuer_dn
          to: ssl_profile.verify_client_certificate_issuer_dn
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/network/application_gateway_resource.go
    examples:
      fires:
        config: |
          ssl_profile {
            verify_client_cert_issuer_dn = true
          }
        becomes: verify_client_certificate_issuer_dn = true
      quiet:
        config: |
          ssl_profile {
            verify_client_certificate_issuer_dn = true
          }

  - id: 5.0.0/application_gateway/ssl_profile.verify_client_certificate_issuer_dn
    title: ssl_profile.verify_client_certificate_issuer_dn is reset to false unless it is written down
    kind: change
    class: blocks-with-state
    effect: silent-change
    resource: azurerm_application_gateway
    introduced: 5.0.0
    edit:
      - fromState: { path: ssl_profile.verify_client_certificate_issuer_dn }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/network/application_gateway_resource.go
    examples:
      fires:
        config: ssl_profile {}
        state: { ssl_profile: [{ verify_client_certificate_issuer_dn: true }] }
        becomes: verify_client_certificate_issuer_dn = true
      quiet:
        config: ssl_profile {}
        state: { ssl_profile: [{ verify_client_certificate_issuer_dn: false }] }

  - id: 5.0.0/application_gateway/ssl_certificate.key_vault_secret_id
    title: A gateway's key_vault_secret_id must name a secret
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_application_gateway
    introduced: 5.0.0
    variants:
      - each: ssl_certificate
        when: >-
          (known(config.ssl_certificate.key_vault_secret_id) && matches(config.ssl_certificate.key_vault_secret_id,
          "/(certificates|keys)/")) || matches(source.ssl_certificate.key_vault_secret_id,
          "^azurerm_key_vault_certificate[.](versionless_)?id$")
      - each: trusted_root_certificate
        when: >-
          (known(config.trusted_root_certificate.key_vault_secret_id) &&
          matches(config.trusted_root_certificate.key_vault_secret_id, "/(certificates|keys)/")) ||
          matches(source.trusted_root_certificate.key_vault_secret_id,
          "^azurerm_key_vault_certificate[.](versionless_)?id$")
    manual: >-
      Give {address} the certificate's secret_id or versionless_secret_id, and apply that in-place update on 4.x.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/network/application_gateway_resource.go
    examples:
      fires:
        config: |
          ssl_certificate {
            key_vault_secret_id = "https://example.vault.azure.net/certificates/web"
          }
      quiet:
        config: |
          ssl_certificate {
            key_vault_secret_id = "https://example.vault.azure.net/secrets/web"
          }

  - id: 5.0.0/private_dns_zone_virtual_network_link/private_dns_zone_name
    title: private_dns_zone_name gives way to private_dns_zone_id
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_private_dns_zone_virtual_network_link
    introduced: 5.0.0
    when: written.private_dns_zone_name
    edit:
      - move:
          from: private_dns_zone_name
          to: private_dns_zone_id
          as: owner.id
          reads: basename(value)
      - remove: { path: resource_group_name }
    editIf: source.private_dns_zone_name == "azurerm_private_dns_zone.name"
    manual: >-
      Replace private_dns_zone_name and resource_group_name on {address} with private_dns_zone_id. It must equal the
      link's own id up to /virtualNetworkLinks, case included, or the link is replaced.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/privatedns/private_dns_zone_virtual_network_link_resource.go
    examples:
      fires:
        config: private_dns_zone_name = azurerm_private_dns_zone.main.name
        rest: resource "azurerm_private_dns_zone" "main" {}
        becomes: private_dns_zone_id = azurerm_private_dns_zone.main.id
      quiet:
        config: private_dns_zone_id = "id"
