formatVersion: 1
entries:
  - id: azuread/application-id-path
    title: The id of an application becomes /applications/UUID; object_id is the bare UUID
    kind: change
    class: blocks
    effect: silent-change
    edit:
      - reads:
          {
            path: id,
            to: object_id,
            except: [application_id, application_object_id, basename(), trimprefix(), split()],
          }
    variants:
      - { resource: azuread_application, introduced: 2.44.0 }
      - { resource: data.azuread_application, introduced: 2.46.0 }
    sources: [&changelog https://github.com/hashicorp/terraform-provider-azuread/blob/v3.8.0/CHANGELOG.md]
    examples:
      fires:
        rest: output "id" { value = azuread_application.example.id }
        becomes: azuread_application.example.object_id
      quiet:
        rest: output "id" { value = azuread_application.example.object_id }

  - id: azuread/id-path
    title: id becomes a path such as /groups/UUID; object_id is the bare UUID
    detail: >-
      A role assignment that takes the id as its principal_id is replaced, and Azure then refuses the new one. An
      argument that checks for a UUID fails the plan, and an output changes with no error.
    kind: change
    class: blocks
    effect: silent-change
    resource:
      - azuread_group
      - azuread_service_principal
      - azuread_user
      - azuread_administrative_unit
      - azuread_custom_directory_role
      - azuread_directory_role
      - data.azuread_group
      - data.azuread_service_principal
      - data.azuread_user
      - data.azuread_directory_object
    introduced: 3.0.0
    edit:
      - reads: { path: id, to: object_id, except: [service_principal_id, basename(), trimprefix(), split()] }
    sources: [&services https://github.com/hashicorp/terraform-provider-azuread/tree/v3.8.0/internal/services]
    examples:
      fires:
        rest: resource "azurerm_role_assignment" "admins" { principal_id = azuread_group.example.id }
        becomes: principal_id = azuread_group.example.object_id
      quiet:
        resource: azuread_service_principal
        rest: |
          resource "azuread_service_principal_password" "app" {
            service_principal_id = azuread_service_principal.example.id
          }

  - id: azuread/id-path-without-object-id
    title: id becomes a path, whose last segment is the old id
    kind: change
    class: blocks
    effect: silent-change
    resource:
      - azuread_named_location
      - azuread_authentication_strength_policy
      - azuread_claims_mapping_policy
      - azuread_conditional_access_policy
      - azuread_directory_role_assignment
      - azuread_service_principal_delegated_permission_grant
      - azuread_user_flow_attribute
      - data.azuread_named_location
    introduced: 3.0.0
    edit:
      - reads:
          path: id
          as: basename(value)
          except: [authentication_strength_policy_id, claims_mapping_policy_id, basename(), trimprefix(), split()]
    sources: [*services]
    examples:
      fires:
        rest: output "id" { value = azuread_named_location.example.id }
        becomes: basename(azuread_named_location.example.id)
      quiet:
        rest: output "id" { value = basename(azuread_named_location.example.id) }

  - id: azuread/composite-id-path
    title: id becomes a path of another form
    kind: change
    class: blocks
    effect: wrong-output
    inferred: true
    resource:
      - azuread_app_role_assignment
      - azuread_administrative_unit_member
      - azuread_administrative_unit_role_member
      - azuread_directory_role_member
      - azuread_service_principal_claims_mapping_policy_assignment
      - azuread_synchronization_job
      - azuread_synchronization_secret
    introduced: 3.0.0
    when: read.id
    manual: Check that whatever reads the id of {address} takes the new form.
    sources: [*services]
    examples:
      fires:
        rest: output "id" { value = azuread_app_role_assignment.example.id }
      quiet: {}

  - id: azuread/service-principal-id-path
    title: service_principal_id takes /servicePrincipals/UUID, the id of the principal
    kind: change
    class: blocks
    effect: plan-fails
    resource: &principal-children
      - azuread_service_principal_password
      - azuread_service_principal_certificate
      - azuread_service_principal_token_signing_certificate
      - azuread_service_principal_claims_mapping_policy_assignment
      - azuread_synchronization_job
      - azuread_synchronization_job_provision_on_demand
      - azuread_synchronization_secret
    introduced: 3.0.0
    variants:
      - when: >-
          written.service_principal_id && origin.service_principal_id != "azuread_service_principal.id" &&
          !matches(source.service_principal_id, "azuread_service_principal[.](object_)?id$") &&
          !matches(text.service_principal_id, "/servicePrincipals/") &&
          (origin.service_principal_id == "azuread_service_principal.object_id" ||
          !matches(config.service_principal_id, "^/servicePrincipals/"))
        edit:
          - move:
              from: service_principal_id
              to: service_principal_id
              as: &principal-path '"/servicePrincipals/${value}"'
              asNullable: *principal-path
      - when: matches(source.service_principal_id, "azuread_service_principal[.]object_id$")
        edit:
          - move: { from: service_principal_id, to: service_principal_id, as: owner.id, asNullable: owner.id }
    sources: [*services]
    examples:
      fires:
        config: service_principal_id = azuread_service_principal.app.object_id
        rest: resource "azuread_service_principal" "app" {}
        becomes: service_principal_id = azuread_service_principal.app.id
      quiet:
        config: service_principal_id = local.principal_id
        rest: |
          resource "azuread_service_principal" "app" {}
          locals { principal_id = azuread_service_principal.app.id }

  - id: azuread/service-principal-id-read
    title: service_principal_id is read back as a path
    kind: change
    class: blocks
    effect: wrong-output
    resource: *principal-children
    introduced: 3.0.0
    edit:
      - reads: { path: service_principal_id, as: basename(value), except: [basename(), trimprefix(), split()] }
    sources: [*services]
    examples:
      fires:
        rest: output "id" { value = azuread_service_principal_password.example.service_principal_id }
        becomes: basename(azuread_service_principal_password.example.service_principal_id)
      quiet: {}

  - id: azuread/refresh-required
    title: Without a refresh, the first plan replaces the credentials of a service principal
    detail: Only a refresh turns the stored service_principal_id into a path.
    workaround: Do not plan this upgrade with -refresh=false.
    kind: change
    class: advice
    effect: replace
    resource: *principal-children
    introduced: 3.0.0
    sources: [*services]
    examples:
      fires: {}
      quiet: { from: 3.0.2, to: 3.1.0 }

  - id: azuread/client-id
    title: application_id is renamed client_id
    kind: change
    class: blocks
    effect: invalid
    introduced: 3.0.0
    variants:
      - resource: [azuread_service_principal, data.azuread_service_principal, data.azuread_application]
        edit:
          - move: { from: application_id, to: client_id }
      - resource: azuread_application
        edit:
          - reads: { path: application_id, to: client_id }
      - resource: data.azuread_service_principals
        edit:
          - move: { from: application_ids, to: client_ids }
          - reads: { path: service_principals.application_id, to: service_principals.client_id }
      - resource: azuread_application_pre_authorized
        edit:
          - move: { from: authorized_app_id, to: authorized_client_id }
    sources:
      [&guide https://github.com/hashicorp/terraform-provider-azuread/blob/v3.8.0/docs/guides/3.0-upgrade-guide.md]
    examples:
      fires:
        config: application_id = azuread_application.app.application_id
        rest: resource "azuread_application" "app" {}
        becomes: client_id = azuread_application.app.client_id
      quiet:
        config: client_id = "00000000-0000-0000-0000-000000000000"

  - id: azuread/application-object-id
    title: application_object_id becomes application_id, which takes the id of the application
    kind: change
    class: blocks
    effect: invalid
    resource:
      - azuread_application_password
      - azuread_application_certificate
      - azuread_application_federated_identity_credential
      - azuread_application_pre_authorized
    introduced: 3.0.0
    variants:
      - when: matches(source.application_object_id, "azuread_application[.](object_)?id$")
        edit:
          - move:
              {
                from: application_object_id,
                to: application_id,
                as: owner.id,
                asNullable: owner.id,
                reads: basename(value),
              }
      # From 2.44.0 on, the old argument takes either form.
      - edit:
          - move:
              from: application_object_id
              to: application_id
              as: &application-path '"/applications/${basename(value)}"'
              asNullable: *application-path
              reads: basename(value)
    sources: [*guide]
    examples:
      fires:
        config: application_object_id = azuread_application.app.object_id
        rest: resource "azuread_application" "app" {}
        becomes: application_id = azuread_application.app.id
      quiet:
        config: application_id = azuread_application.app.id
        rest: resource "azuread_application" "app" {}

  - id: azuread/role-assignment-scopes
    title: app_scope_object_id and directory_scope_object_id lose object_ from their names
    kind: change
    class: blocks
    effect: invalid
    resource: azuread_directory_role_assignment
    introduced: 3.0.0
    edit:
      - move: { from: app_scope_object_id, to: app_scope_id }
      - move: { from: directory_scope_object_id, to: directory_scope_id }
    sources: [*guide, *services]
    examples:
      fires: { config: directory_scope_object_id = "/", becomes: directory_scope_id = "/" }
      quiet: { config: directory_scope_id = "/" }

  - id: azuread/id-parsing
    title: An id is parsed wrongly
    kind: fault
    class: blocks
    effect: plan-fails
    resource:
      - azuread_service_principal_password
      - azuread_service_principal_certificate
      - azuread_service_principal_token_signing_certificate
      - azuread_service_principal_claims_mapping_policy_assignment
      - azuread_synchronization_job
      - azuread_synchronization_job_provision_on_demand
      - azuread_synchronization_secret
      - data.azuread_group
    introduced: 3.0.0
    fixed: 3.0.1
    sources: [https://github.com/hashicorp/terraform-provider-azuread/pull/1499]
    examples:
      fires: {}
      quiet: { to: 3.0.1 }

  - id: azuread/group-crash
    title: The provider can crash or run out of memory on a group
    kind: fault
    class: blocks
    effect: crash
    inferred: true
    resource: azuread_group
    introduced: 3.0.0
    fixed: 3.0.2
    sources: [https://github.com/hashicorp/terraform-provider-azuread/issues/1518, *changelog]
    examples:
      fires: {}
      quiet: { to: 3.0.2 }
