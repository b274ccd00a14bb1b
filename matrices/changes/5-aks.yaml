# Clusters and node pools in azurerm 5.x.

formatVersion: 1
entries:
  - id: 5.0.0/cluster/node_provisioning_profile
    title: Every cluster needs a node_provisioning_profile block
    detail: >-
      In 4.x, node auto-provisioning could be switched on outside Terraform with no diff, so only state shows the mode.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 5.0.0
    when: config.node_provisioning_profile == null
    edit:
      - fromState:
          path: node_provisioning_profile
          arguments: [mode, default_node_pools]
          otherwise: ignore
          lookup: az aks show --resource-group {resource_group_name} --name {name} --query nodeProvisioningProfile
          followUp: >-
            Compare node_provisioning_profile with "az aks show --query nodeProvisioningProfile", and take it out of
            ignore_changes.
      - addBlock: { path: node_provisioning_profile }
      - set: { path: node_provisioning_profile.mode, to: '"Manual"', ifAbsent: true }
    errors:
      - Insufficient node_provisioning_profile blocks
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: name = "example"
        state: { node_provisioning_profile: [{ mode: Auto, default_node_pools: None }] }
        becomes: mode = "Auto"
      quiet:
        config: |
          node_provisioning_profile {
            mode = "Manual"
          }

  - id: 5.0.0/cluster/oidc_issuer_enabled
    title: The OIDC issuer defaults to on, and cannot be switched off again
    detail: Writing false is no safe guess, since it replaces a cluster whose issuer is on.
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 5.0.0
    edit:
      - fromState:
          path: oidc_issuer_enabled
          unless: [true]
          otherwise: ignore
          lookup: az aks show --resource-group {resource_group_name} --name {name} --query oidcIssuerProfile.enabled
          followUp: >-
            Set oidc_issuer_enabled to what "az aks show --query oidcIssuerProfile.enabled" gives, and take it out of
            ignore_changes.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          node_provisioning_profile {
            mode = "Manual"
          }
        state: { oidc_issuer_enabled: false }
        becomes: oidc_issuer_enabled = false
      quiet:
        config: oidc_issuer_enabled = true

  - id: 5.0.0/cluster/key_management_service.key_vault_key_id
    title: key_management_service.key_vault_key_id must name a key
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 5.0.0
    when: >-
      known(config.key_management_service.key_vault_key_id) && matches(config.key_management_service.key_vault_key_id,
      "/(secrets|certificates)/")
    manual: Give {address} the /keys/ URL of the key. The URL of a secret or a certificate is refused.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          key_management_service {
            key_vault_key_id = "https://example.vault.azure.net/secrets/data/1"
          }
      quiet:
        config: |
          key_management_service {
            key_vault_key_id = "https://example.vault.azure.net/keys/data/1"
          }

  - id: 5.0.0/cluster/default_node_pool.kubelet_config.container_log_max_line
    title: default_node_pool.kubelet_config.container_log_max_line is renamed to container_log_max_files
    detail: The number always counted files, so it stays as it is.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 5.0.0
    edit:
      - move:
          from: default_node_pool.kubelet_config.container_log_max_line
          to: default_node_pool.kubelet_config.container_log_max_files
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          default_node_pool {
            kubelet_config {
              container_log_max_line = 10
            }
          }
        becomes: container_log_max_files = 10
      quiet:
        config: |
          default_node_pool {
            kubelet_config {
              container_log_max_files = 10
            }
          }

  - id: 5.0.0/cluster/default_node_pool.kubelet_config.container_log_max_files
    title: default_node_pool.kubelet_config.container_log_max_files is cleared unless it is written down
    kind: change
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 5.0.0
    edit:
      - fromState: { path: default_node_pool.kubelet_config.container_log_max_files }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          default_node_pool {
            kubelet_config {}
          }
        state: { default_node_pool: [{ kubelet_config: [{ container_log_max_files: 10 }] }] }
        becomes: container_log_max_files = 10
      quiet:
        config: |
          default_node_pool {
            kubelet_config {}
          }
        state: { default_node_pool: [{ kubelet_config: [{ container_log_max_files: 0 }] }] }

  - id: 5.0.0/cluster/default_node_pool.linux_os_config.transparent_huge_page_enabled
    title: default_node_pool.linux_os_config.transparent_huge_page_enabled is renamed to transparent_huge_page
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 5.0.0
    edit:
      - move:
          from: default_node_pool.linux_os_config.transparent_huge_page_enabled
          to: default_node_pool.linux_os_config.transparent_huge_page
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          default_node_pool {
            linux_os_config {
              transparent_huge_page_enabled = "madvise"
            }
          }
        becomes: transparent_huge_page = "madvise"
      quiet:
        config: |
          default_node_pool {
            linux_os_config {
              transparent_huge_page = "madvise"
            }
          }

  - id: 5.0.0/cluster/default_node_pool.linux_os_config.transparent_huge_page
    title: default_node_pool.linux_os_config.transparent_huge_page is cleared unless it is written down
    kind: change
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 5.0.0
    edit:
      - fromState: { path: default_node_pool.linux_os_config.transparent_huge_page }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          default_node_pool {
            linux_os_config {}
          }
        state: { default_node_pool: [{ linux_os_config: [{ transparent_huge_page: madvise }] }] }
        becomes: transparent_huge_page = "madvise"
      quiet:
        config: |
          default_node_pool {
            linux_os_config {}
          }
        state: { default_node_pool: [{ linux_os_config: [{ transparent_huge_page: '' }] }] }

  - id: 5.0.0/node_pool/kubelet_config.container_log_max_line
    title: kubelet_config.container_log_max_line is renamed to container_log_max_files
    detail: The number always counted files, so it stays as it is.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 5.0.0
    edit:
      - move:
          from: kubelet_config.container_log_max_line
          to: kubelet_config.container_log_max_files
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: |
          kubelet_config {
            container_log_max_line = 10
          }
        becomes: container_log_max_files = 10
      quiet:
        config: |
          kubelet_config {
            container_log_max_files = 10
          }

  - id: 5.0.0/node_pool/kubelet_config.container_log_max_files
    title: kubelet_config.container_log_max_files is cleared unless it is written down
    kind: change
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 5.0.0
    edit:
      - fromState: { path: kubelet_config.container_log_max_files }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: kubelet_config {}
        state: { kubelet_config: [{ container_log_max_files: 10 }] }
        becomes: container_log_max_files = 10
      quiet:
        config: kubelet_config {}
        state: { kubelet_config: [{ container_log_max_files: 0 }] }

  - id: 5.0.0/node_pool/linux_os_config.transparent_huge_page_enabled
    title: linux_os_config.transparent_huge_page_enabled is renamed to transparent_huge_page
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 5.0.0
    edit:
      - move:
          from: linux_os_config.transparent_huge_page_enabled
          to: linux_os_config.transparent_huge_page
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: |
          linux_os_config {
            transparent_huge_page_enabled = "madvise"
          }
        becomes: transparent_huge_page = "madvise"
      quiet:
        config: |
          linux_os_config {
            transparent_huge_page = "madvise"
          }

  - id: 5.0.0/node_pool/linux_os_config.transparent_huge_page
    title: linux_os_config.transparent_huge_page is cleared unless it is written down
    kind: change
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster_node_pool
    introduced: 5.0.0
    edit:
      - fromState: { path: linux_os_config.transparent_huge_page }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.0.0/internal/services/containers/kubernetes_cluster_node_pool_resource.go
    examples:
      fires:
        config: linux_os_config {}
        state: { linux_os_config: [{ transparent_huge_page: madvise }] }
        becomes: transparent_huge_page = "madvise"
      quiet:
        config: linux_os_config {}
        state: { linux_os_config: [{ transparent_huge_page: '' }] }
