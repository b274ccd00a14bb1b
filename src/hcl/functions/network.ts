import { createUnsupportedUnknown, failEvaluation } from '../evaluator/failure.ts'
import { coerceToInteger, coerceToString } from '../evaluator/types/coerce.ts'
import { setElementType, STRING_TYPE } from '../evaluator/types/value-type.ts'
import type { Value } from '../evaluator/value.ts'
import type { BuiltInFunctionTable } from './built-in.ts'

interface Ipv4Network {
  baseAddress: number
  prefixLength: number
}

const ADDRESS_BITS = 32

const countAddresses = (prefixLength: number): number => 2 ** (ADDRESS_BITS - prefixLength)

function parseNetwork(value: Value): Ipv4Network {
  const text = coerceToString(value)
  if (text.includes(':')) throw createUnsupportedUnknown('an IPv6 network')
  const numbers = /^(\d+)\.(\d+)\.(\d+)\.(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? []
  const prefixLength = numbers.pop() ?? Infinity
  if (prefixLength > ADDRESS_BITS || numbers.some((octet) => octet > 255)) failEvaluation('an invalid CIDR prefix')
  const address = numbers.reduce((sum, octet) => sum * 256 + octet)
  return { baseAddress: address - (address % countAddresses(prefixLength)), prefixLength }
}

function printAddress(address: number): string {
  return [24, 16, 8, 0].map((shift) => (address >>> shift) & 255).join('.')
}

function printSubnet(parent: Ipv4Network, offset: number, prefixLength: number): string {
  const isInRange =
    prefixLength >= parent.prefixLength &&
    prefixLength <= ADDRESS_BITS &&
    offset >= 0 &&
    offset < countAddresses(parent.prefixLength)
  return isInRange
    ? `${printAddress(parent.baseAddress + offset)}/${prefixLength}`
    : failEvaluation('a subnet that does not fit its network')
}

export const NETWORK_FUNCTIONS: BuiltInFunctionTable = {
  cidrhost(prefix, host) {
    const { baseAddress, prefixLength } = parseNetwork(prefix)
    const offset = coerceToInteger(host) + (coerceToInteger(host) < 0 ? countAddresses(prefixLength) : 0)
    return offset >= 0 && offset < countAddresses(prefixLength)
      ? printAddress(baseAddress + offset)
      : failEvaluation('a host outside its network')
  },
  cidrnetmask: (prefix) => printAddress(countAddresses(0) - countAddresses(parseNetwork(prefix).prefixLength)),
  cidrsubnet(prefix, newBits, index) {
    const network = parseNetwork(prefix)
    const prefixLength = network.prefixLength + coerceToInteger(newBits)
    // Terraform accepts negative values, and returns a network outside `prefix`.
    if (coerceToInteger(newBits) < 0 || coerceToInteger(index) < 0) throw createUnsupportedUnknown('cidrsubnet()')
    return printSubnet(network, coerceToInteger(index) * countAddresses(prefixLength), prefixLength)
  },
  cidrsubnets(prefix, ...newBits) {
    const network = parseNetwork(prefix)
    let nextFreeOffset = 0
    const subnets = newBits.map((bits) => {
      if (coerceToInteger(bits) < 1) failEvaluation('a subnet as large as its network')
      const prefixLength = network.prefixLength + coerceToInteger(bits)
      const offset = Math.ceil(nextFreeOffset / countAddresses(prefixLength)) * countAddresses(prefixLength)
      nextFreeOffset = offset + countAddresses(prefixLength)
      return printSubnet(network, offset, prefixLength)
    })
    return setElementType(subnets, STRING_TYPE)
  },
}
