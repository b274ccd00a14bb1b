# Federated credentials and roles.

formatVersion: 1
entries:
  - id: federated-credential-parent-misread
    title: Every plan replaces a federated credential
    detail: The read builds parent_id from the credential's name instead of the identity's.
    workaround: Ignore changes to parent_id.
    kind: fault
    class: blocks
    effect: replace
    resource: azurerm_federated_identity_credential
    introduced: 3.41.0
    fixed: 3.42.0
    when: '!ignored.parent_id'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/20217
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/20219
    examples:
      fires:
        config: name = "example"
      quiet:
        config: lifecycle { ignore_changes = [parent_id] }

  - id: federated-credential-update-fails
    title: Every update of a federated credential fails
    detail: The update runs the create function, which reports that the credential exists and must be imported.
    workaround: Replace the credential instead of updating it.
    kind: fault
    class: blocks
    effect: apply-fails
    resource: azurerm_federated_identity_credential
    introduced: 4.75.0
    fixed: 4.76.0
    errors:
      - 'to be managed via Terraform this resource needs to be imported'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/32522
    examples:
      fires:
        config: name = "example"
      quiet:
        to: 4.76.0
        config: name = "example"

  - id: role-definition-id-misread
    title: role_definition_id of the data source changes its value
    detail: >-
      It is empty in 3.84.0, always the full id in 3.85.0, and always the UUID in 3.86.0. A role assignment that takes
      it fails or is replaced.
    workaround: Read id instead.
    kind: fault
    class: blocks
    effect: wrong-output
    resource: data.azurerm_role_definition
    introduced: 3.84.0
    variants:
      - fixed: 3.85.0
        when: read.role_definition_id
      - introduced: 3.85.0
        fixed: 3.86.0
        when: read.role_definition_id && config.role_definition_id != null
      - introduced: 3.86.0
        fixed: 3.87.0
        when: read.role_definition_id && config.role_definition_id == null
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/24200
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/24211
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/24320
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/24418
    examples:
      fires:
        config: name = "example"
        rest: output "id" { value = data.azurerm_role_definition.example.role_definition_id }
      quiet:
        from: 3.83.0
        to: 3.85.0
        config: name = "example"
        rest: output "id" { value = data.azurerm_role_definition.example.role_definition_id }

  - id: role-definition-scope-replaces-role
    title: A custom role whose scope is not a subscription is replaced by every plan
    detail: A refresh takes scope from the id that Azure returns, which names only the subscription, or nothing.
    workaround: Ignore changes to scope.
    kind: fault
    class: blocks
    effect: replace
    resource: azurerm_role_definition
    introduced: 2.16.0
    fixed: 2.27.0
    when: >-
      !ignored.scope && (unknownFrom(config.scope, "azurerm_(resource|management)_group[.]") || (known(config.scope) &&
      matches(lower(config.scope), "/(resource|management)groups/")))
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/7549
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/8343
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/7424
    examples:
      fires:
        config: scope = azurerm_resource_group.main.id
        rest: resource "azurerm_resource_group" "main" {}
      quiet:
        config: scope = "/subscriptions/0"

  - id: role-definition-id-gains-scope
    title: The id of a custom role is no longer valid as role_definition_id
    detail: >-
      It now ends in a vertical bar and the scope. The assignment is deleted, and Azure refuses the new one. 2.28.0 adds
      role_definition_resource_id, which holds the old value.
    kind: change
    class: blocks
    effect: replace
    resource: azurerm_role_assignment
    introduced: 2.27.0
    when: refersTo(config.role_definition_id, "azurerm_role_definition.id") && !ignored.role_definition_id
    manual: Use 2.28.0 or later, and set role_definition_id in {address} to the role_definition_resource_id of the role.
    variants:
      - fixed: 2.28.0
      - introduced: 2.28.0
        edit:
          - move: { from: role_definition_id, to: role_definition_id, as: owner.role_definition_resource_id }
        editIf: source.role_definition_id == "azurerm_role_definition.id"
    errors:
      - InvalidRoleDefinitionId
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/8426
      - https://github.com/hashicorp/terraform-provider-azurerm/issues/8547
      - https://github.com/hashicorp/terraform-provider-azurerm/pull/8492
    examples:
      fires:
        from: 2.26.0
        to: 2.28.0
        config: role_definition_id = azurerm_role_definition.main.id
        rest: resource "azurerm_role_definition" "main" {}
        becomes: role_definition_id = azurerm_role_definition.main.role_definition_resource_id
      quiet:
        from: 2.26.0
        to: 2.28.0
        config: role_definition_id = data.azurerm_role_definition.main.id
        rest: data "azurerm_role_definition" "main" {}
