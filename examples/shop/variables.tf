variable "name" {
  type = string
}

variable "location" {
  type = string
}

variable "pools" {
  type = map(object({ vm_size = string, max_count = number }))
}

variable "client_id" {
  description = "The cluster's service principal. The pipeline sets it."
  type        = string
}

variable "client_secret" {
  description = "The service principal's secret. The pipeline sets it."
  type        = string
}
