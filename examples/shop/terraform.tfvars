name     = "shop"
location = "westeurope"

pools = {
  web   = { vm_size = "Standard_D4s_v3", max_count = 6 }
  batch = { vm_size = "Standard_F8s_v2", max_count = 3 }
}
