// Node.js reads X.509 certificates and cannot create them. RFC 5280 defines the structure encoded here.
import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto'

const TAG = { boolean: 1, integer: 2, bits: 3, octets: 4, oid: 6, text: 12, time: 23, sequence: 48, set: 49 }
const CONTEXT_TAG = { dnsName: 0x82, version: 0xa0, extensions: 0xa3 }
const OID = {
  commonName: '550403',
  subjectAltName: '551d11',
  basicConstraints: '551d13',
  ecdsaSha256: '2a8648ce3d040302',
}
const AUTHORITY_NAME = 'aks-upgrade offline trial'

/** One DER value, of less than 64 kB. */
function encodeValue(tag: number, ...parts: (Buffer | string)[]): Buffer {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)))
  const { length } = content
  const lengthBytes = length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff]
  return Buffer.concat([Buffer.of(tag, ...lengthBytes), content])
}

const encodeSequence = (...parts: Buffer[]): Buffer => encodeValue(TAG.sequence, ...parts)
const encodeOid = (hex: string): Buffer => encodeValue(TAG.oid, Buffer.from(hex, 'hex'))
const encodeName = (name: string): Buffer =>
  encodeSequence(encodeValue(TAG.set, encodeSequence(encodeOid(OID.commonName), encodeValue(TAG.text, name))))
const encodeExtension = (oid: string, value: Buffer): Buffer =>
  encodeSequence(encodeOid(oid), encodeValue(TAG.octets, encodeSequence(value)))

export interface CertificateAuthority {
  /** The root certificate, as PEM. */
  certificate: string
  issueCertificate(hostname: string): { key: string; cert: string }
}

/** The private key stays in memory, and only a process that receives `certificate` trusts the authority. */
export function createCertificateAuthority(): CertificateAuthority {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  const algorithm = encodeSequence(encodeOid(OID.ecdsaSha256))
  const signCertificate = (subject: string, extension: Buffer): string => {
    const body = encodeSequence(
      encodeValue(CONTEXT_TAG.version, encodeValue(TAG.integer, Buffer.of(2))),
      encodeValue(TAG.integer, Buffer.of(1)),
      algorithm,
      encodeName(AUTHORITY_NAME),
      encodeSequence(encodeValue(TAG.time, '000101000000Z'), encodeValue(TAG.time, '491231235959Z')),
      encodeName(subject),
      publicKey.export({ type: 'spki', format: 'der' }),
      encodeValue(CONTEXT_TAG.extensions, encodeSequence(extension)),
    )
    const signature = encodeValue(TAG.bits, Buffer.of(0), sign('sha256', body, privateKey))
    return new X509Certificate(encodeSequence(body, algorithm, signature)).toString()
  }
  const isAuthority = encodeValue(TAG.boolean, Buffer.of(0xff))
  return {
    certificate: signCertificate(AUTHORITY_NAME, encodeExtension(OID.basicConstraints, isAuthority)),
    issueCertificate: (hostname) => ({
      key: privateKey.export({ type: 'pkcs8', format: 'pem' }).toString(),
      cert: signCertificate(hostname, encodeExtension(OID.subjectAltName, encodeValue(CONTEXT_TAG.dnsName, hostname))),
    }),
  }
}
