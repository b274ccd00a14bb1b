# Clusters in azurerm 4.x: upgrades, networking, scaling and add-ons.

formatVersion: 1
entries:
  - id: 4.0.0/cluster/automatic_channel_upgrade
    title: automatic_channel_upgrade is renamed to automatic_upgrade_channel
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - move: { from: automatic_channel_upgrade, to: automatic_upgrade_channel }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: automatic_channel_upgrade = "patch"
        becomes: automatic_upgrade_channel = "patch"
      quiet:
        config: automatic_upgrade_channel = "patch"

  - id: 4.0.0/cluster/node_os_channel_upgrade
    title: node_os_channel_upgrade is renamed to node_os_upgrade_channel
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - move: { from: node_os_channel_upgrade, to: node_os_upgrade_channel }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: node_os_channel_upgrade = "SecurityPatch"
        becomes: node_os_upgrade_channel = "SecurityPatch"
      quiet:
        config: node_os_upgrade_channel = "SecurityPatch"

  - id: 4.0.0/cluster/node_os_upgrade_channel
    title: The node OS upgrade channel starts to be set to NodeImage
    detail: 3.x neither sent nor stored a channel that was not written, so state does not show the one in use.
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: >-
      config.node_os_upgrade_channel == null && !ignored.node_os_upgrade_channel &&
      !same(config.automatic_upgrade_channel, "node-image")
    edit:
      - ignore:
          path: node_os_upgrade_channel
          why: azurerm 4.0 would set this to NodeImage; Azure keeps the channel it has
          lookup: >-
            az aks show --resource-group {resource_group_name} --name {name} --query autoUpgradeProfile.nodeOsUpgradeChannel
    editIf: known(config.node_os_upgrade_channel)
    manual: >-
      Check that node_os_upgrade_channel is never null for {address}. Where it is, set it to what "az aks show --query
      autoUpgradeProfile.nodeOsUpgradeChannel" gives.
    followUp: >-
      Set node_os_upgrade_channel to what "az aks show --query autoUpgradeProfile.nodeOsUpgradeChannel" gives, and take
      it out of ignore_changes.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: name = "example"
        becomes: node_os_upgrade_channel
      quiet:
        config: node_os_channel_upgrade = "None"

  - id: 4.0.0/cluster/auto_scaler_profile.skip_nodes_with_local_storage
    title: The autoscaler starts to remove nodes that have local storage
    kind: change
    class: blocks
    effect: silent-change
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - default:
          path: auto_scaler_profile.skip_nodes_with_local_storage
          value: true
          newDefault: false
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: auto_scaler_profile {}
        becomes: skip_nodes_with_local_storage = true
      quiet:
        config: |
          auto_scaler_profile {
            skip_nodes_with_local_storage = false
          }

  - id: 4.0.0/cluster/image_cleaner_enabled
    title: image_cleaner_enabled can now read as null
    kind: change
    class: blocks
    effect: wrong-output
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: read.image_cleaner_enabled && config.image_cleaner_enabled == null
    edit:
      - reads:
          path: image_cleaner_enabled
          to: image_cleaner_enabled
          as: coalesce(value, false)
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_kubernetes_cluster.example.image_cleaner_enabled
          }
        becomes: coalesce(azurerm_kubernetes_cluster.example.image_cleaner_enabled, false)
      quiet:
        config: name = "example"

  - id: 4.0.0/cluster/network_profile.docker_bridge_cidr
    title: network_profile.docker_bridge_cidr is removed
    detail: AKS nodes no longer run Docker, so the range is unused.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - remove: { path: network_profile.docker_bridge_cidr, inline: true }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          network_profile {
            network_plugin = "azure"
            docker_bridge_cidr = "172.17.0.1/16"
          }
        becomes: network_profile { network_plugin = "azure" }
      quiet:
        config: |
          network_profile {
            network_plugin = "azure"
          }

  - id: 4.0.0/cluster/network_profile.ebpf_data_plane
    title: network_profile.ebpf_data_plane is renamed to network_data_plane
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - move:
          from: network_profile.ebpf_data_plane
          to: network_profile.network_data_plane
          reads: 'value == "cilium" ? "cilium" : ""'
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          network_profile {
            ebpf_data_plane = "cilium"
          }
        becomes: network_data_plane = "cilium"
      quiet:
        config: |
          network_profile {
            network_data_plane = "cilium"
          }

  - id: 4.0.0/cluster/network_profile.network_data_plane
    title: network_profile.network_data_plane is reset to "azure" unless it is written down
    kind: change
    class: blocks-with-state
    effect: replace
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - fromState: { path: network_profile.network_data_plane, unless: [azure, ''] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: network_profile {}
        state: { network_profile: [{ network_data_plane: cilium }] }
        becomes: network_data_plane = "cilium"
      quiet:
        config: network_profile {}
        state: { network_profile: [{ network_data_plane: azure }] }

  - id: 4.0.0/cluster/network_profile.network_plugin_mode
    title: network_plugin_mode must be in lower case
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - map: { path: network_profile.network_plugin_mode, spellings: [overlay] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          network_profile {
            network_plugin_mode = "Overlay"
          }
        becomes: network_plugin_mode = "overlay"
      quiet:
        config: |
          network_profile {
            network_plugin_mode = "overlay"
          }

  - id: 4.0.0/cluster/network_profile.outbound_ip_address_ids
    aliases: [4.0.0/cluster/network_profile.outbound_ip_prefix_ids]
    title: The outbound IP lists directly under network_profile are removed
    detail: >-
      They never reached Azure. Moving them into load_balancer_profile would change the outbound addresses.
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - remove: { path: network_profile.outbound_ip_address_ids }
      - remove: { path: network_profile.outbound_ip_prefix_ids }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          network_profile {
            network_plugin = "azure"
            outbound_ip_address_ids = ["egress"]
          }
        becomes: network_profile { network_plugin = "azure" }
      quiet:
        config: |
          network_profile {
            network_plugin = "azure"
          }

  - id: 4.0.0/cluster/service_mesh_profile.revisions
    title: service_mesh_profile now needs its Istio revisions
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    each: service_mesh_profile
    when: '!written.service_mesh_profile.revisions'
    manual: >-
      Set revisions on {address} to what "az aks show --query serviceMeshProfile.istio.revisions" gives. 3.x state does
      not hold them.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          service_mesh_profile {
            mode = "Istio"
          }
      quiet:
        config: |
          service_mesh_profile {
            mode = "Istio"
            revisions = ["asm-1-22"]
          }

  - id: 4.0.0/cluster/storage_profile.disk_driver_version
    title: storage_profile.disk_driver_version is removed
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: written.storage_profile.disk_driver_version
    edit:
      - remove: { path: storage_profile.disk_driver_version, reads: '"v1"' }
    editIf: config.storage_profile.disk_driver_version != "v2"
    manual: Set disk_driver_version on {address} back to v1 and apply on 3.x; 4.x cannot ask for v2.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          storage_profile {
            disk_driver_enabled = true
            disk_driver_version = "v1"
          }
        becomes: storage_profile { disk_driver_enabled = true }
      quiet:
        config: |
          storage_profile {
            disk_driver_enabled = true
          }

  - id: 4.0.0/cluster/web_app_routing.dns_zone_id
    title: web_app_routing.dns_zone_id becomes the list dns_zone_ids
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - move:
          from: web_app_routing.dns_zone_id
          to: web_app_routing.dns_zone_ids
          as: '[value]'
          asNullable: compact([value])
          reads: try(value[0], "")
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: |
          web_app_routing {
            dns_zone_id = "zone"
          }
        becomes: dns_zone_ids = ["zone"]
      quiet:
        config: |
          web_app_routing {
            dns_zone_ids = ["zone"]
          }

  - id: 4.0.0/cluster/web_app_routing.dns_zone_ids
    title: web_app_routing now needs dns_zone_ids, even if empty
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    edit:
      - default: { path: web_app_routing.dns_zone_ids, value: [] }
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: web_app_routing {}
        becomes: dns_zone_ids = []
      quiet:
        config: |
          web_app_routing {
            dns_zone_ids = []
          }

  - id: 4.0.0/cluster/workload_autoscaler_profile.vertical_pod_autoscaler_update_mode
    aliases: [4.0.0/cluster/workload_autoscaler_profile.vertical_pod_autoscaler_controlled_values]
    title: The vertical pod autoscaler's mode and controlled values can no longer be read
    kind: change
    class: blocks
    effect: invalid
    resource: azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: >-
      read.workload_autoscaler_profile.vertical_pod_autoscaler_update_mode ||
      read.workload_autoscaler_profile.vertical_pod_autoscaler_controlled_values
    manual: Drop the reference. These settings belong to each VerticalPodAutoscaler object in Kubernetes.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_resource.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_kubernetes_cluster.example.workload_autoscaler_profile[0].vertical_pod_autoscaler_update_mode
          }
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = azurerm_kubernetes_cluster.example.id
          }

  - id: 4.0.0/data.cluster/storage_profile.disk_driver_version
    title: storage_profile.disk_driver_version can no longer be read
    kind: change
    class: blocks
    effect: invalid
    resource: data.azurerm_kubernetes_cluster
    introduced: 4.0.0
    when: read.storage_profile.disk_driver_version
    manual: Drop the reference; nothing takes its place.
    sources:
      - https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.0.0/internal/services/containers/kubernetes_cluster_data_source.go
    examples:
      fires:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.storage_profile[0].disk_driver_version
          }
      quiet:
        config: name = "example"
        rest: |
          output "value" {
            value = data.azurerm_kubernetes_cluster.example.id
          }
