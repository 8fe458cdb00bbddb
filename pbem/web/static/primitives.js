// The functions of pbem/seals/primitives.py for a browser, from the @noble libraries.
// HPKE is composed as in RFC 9180, whose names it keeps: base mode, and a single message.

import { gcm } from "@noble/ciphers/aes.js";
import { ed25519, x25519 } from "@noble/curves/ed25519.js";
import { expand, extract, hkdf } from "@noble/hashes/hkdf.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";

/** @typedef {Uint8Array} Bytes */

const EMPTY = new Uint8Array();
const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const MODE_BASE = Uint8Array.of(0);
// DHKEM(X25519, HKDF-SHA256) is 0x0020, HKDF-SHA256 is 0x0001, and AES-256-GCM is 0x0002.
const KEM = concatBytes(utf8ToBytes("KEM"), Uint8Array.of(0, 0x20));
const SUITE = concatBytes(utf8ToBytes("HPKE"), Uint8Array.of(0, 0x20, 0, 1, 0, 2));

/** @type {(seed: Bytes, info: Bytes) => Bytes} */
export const derive = (seed, info) => hkdf(sha256, seed, undefined, info, KEY_BYTES);

/** @type {(signing: Bytes, receiving: Bytes) => Bytes} */
export const publicHalves = (signing, receiving) =>
  concatBytes(ed25519.getPublicKey(signing), x25519.getPublicKey(receiving));

/** @type {(secretKey: Bytes, message: Bytes) => Bytes} */
export const sign = (secretKey, message) => ed25519.sign(message, secretKey);

/** @type {(publicKey: Bytes, message: Bytes, signature: Bytes) => boolean} */
export const isSigned = (publicKey, message, signature) =>
  signature.length === ed25519.lengths.signature &&
  ed25519.verify(signature, message, publicKey, { zip215: false });

/**
 * The library throws for every point of small order.
 * @param {Bytes} publicKey
 */
export function agreesOnASecret(publicKey) {
  try {
    x25519.getSharedSecret(new Uint8Array(KEY_BYTES), publicKey);
    return true;
  } catch {
    return false;
  }
}

/** @type {(pkR: Bytes, plain: Bytes, info: Bytes) => Bytes} */
export const encrypt = (pkR, plain, info) => {
  const { secretKey: skE, publicKey: enc } = x25519.keygen();
  const shared = extractAndExpand(x25519.getSharedSecret(skE, pkR), concatBytes(enc, pkR));
  return concatBytes(enc, keySchedule(shared, info).encrypt(plain));
};

/** @type {(skR: Bytes, box: Bytes, info: Bytes) => Bytes | undefined} */
export const decrypt = (skR, box, info) => {
  const [enc, pkR] = [box.slice(0, KEY_BYTES), x25519.getPublicKey(skR)];
  try {
    const shared = extractAndExpand(x25519.getSharedSecret(skR, enc), concatBytes(enc, pkR));
    return keySchedule(shared, info).decrypt(box.slice(KEY_BYTES));
  } catch {
    return undefined;
  }
};

/** @type {(dh: Bytes, kemContext: Bytes) => Bytes} Section 4.1. */
const extractAndExpand = (dh, kemContext) => {
  const prk = labeledExtract(KEM, EMPTY, "eae_prk", dh);
  return labeledExpand(KEM, prk, "shared_secret", kemContext, KEY_BYTES);
};

/**
 * Section 5.1, with no pre-shared key. The first message's nonce is the base nonce.
 * @param {Bytes} sharedSecret
 * @param {Bytes} info
 */
function keySchedule(sharedSecret, info) {
  const pskIdHash = labeledExtract(SUITE, EMPTY, "psk_id_hash", EMPTY);
  const infoHash = labeledExtract(SUITE, EMPTY, "info_hash", info);
  const context = concatBytes(MODE_BASE, pskIdHash, infoHash);
  const secret = labeledExtract(SUITE, sharedSecret, "secret", EMPTY);
  const key = labeledExpand(SUITE, secret, "key", context, KEY_BYTES);
  return gcm(key, labeledExpand(SUITE, secret, "base_nonce", context, NONCE_BYTES));
}

/** @type {(suite: Bytes, label: string, data: Bytes) => Bytes} Section 4, as are the next two. */
const labeled = (suite, label, data) =>
  concatBytes(utf8ToBytes("HPKE-v1"), suite, utf8ToBytes(label), data);

/** @type {(suite: Bytes, salt: Bytes, label: string, ikm: Bytes) => Bytes} */
const labeledExtract = (suite, salt, label, ikm) =>
  extract(sha256, labeled(suite, label, ikm), salt);

/** @type {(suite: Bytes, prk: Bytes, label: string, info: Bytes, length: number) => Bytes} */
const labeledExpand = (suite, prk, label, info, length) =>
  expand(sha256, prk, concatBytes(Uint8Array.of(0, length), labeled(suite, label, info)), length);
