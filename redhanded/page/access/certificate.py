"""A certificate made on this computer. A phone's browser lends its camera only to a page that comes over HTTPS."""

import os
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import IPv4Address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from redhanded.page.errors import RefusedError
from redhanded.paths import data_dir
from rules.errors import why

# iPhones refuse a certificate that lasts much longer.
_LIFETIME = timedelta(days=365)
# A phone's clock may be wrong by this much, and an evening's play must not run past the end.
_MARGIN = timedelta(days=2)


def certificate_for(addresses: Collection[str]) -> Path:
    """A PEM file with the certificate and its key. It is kept while it fits, so that a phone warns only once."""
    path = data_dir() / "phone-camera.pem"
    wanted = {IPv4Address(address) for address in addresses}
    with suppress(OSError, ValueError, TypeError, x509.ExtensionNotFound):
        content = path.read_bytes()
        kept = x509.load_pem_x509_certificate(content)
        serialization.load_pem_private_key(content, None)
        names = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        lasts = kept.not_valid_after_utc > datetime.now(UTC) + _MARGIN
        if lasts and wanted.issubset(names.get_values_for_type(x509.IPAddress)):
            return path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(_self_signed(wanted))
    except OSError as error:
        raise RefusedError(
            "The phone's certificate cannot be saved in {path}: {cause}.", path=path, cause=why(error)
        ) from None
    return path


def _self_signed(addresses: set[IPv4Address]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Red-Handed")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _MARGIN)
        .not_valid_after(now + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName(map(x509.IPAddress, sorted(addresses))), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret
