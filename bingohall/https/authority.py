"""This is the hall's own certificate authority, which can vouch for the hall's names only.

An authority's names are fixed when a station trusts it. So a hall that gains an address makes a
further authority, and each name stays with the oldest one that covers it.
"""

import secrets
import ssl
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address, ip_network
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    load_pem_private_key,
)
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from django.conf import settings
from filelock import FileLock

from core.errors import BadInstallation
from core.flushing import write_whole
from hall.web.names import is_address

# The dates are fixed, so that an authority made under a wrong clock is as good as any other.
AUTHORITY_DATES = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2099, 12, 31, tzinfo=UTC))
# Apple refuses a server's certificate that spans over 825 days. This forgives a wrong year.
EITHER_SIDE_OF_TODAY = timedelta(days=400)
FOR_SERVERS_ONLY = x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH])


@dataclass(frozen=True)
class Authority:
    file: Path
    certificate: x509.Certificate
    key: ec.EllipticCurvePrivateKey

    @property
    def title(self) -> str:
        return str(self.certificate.subject.get_attributes_for_oid(NameOID.COMMON_NAME)[0].value)

    @property
    def names(self) -> list[str]:
        limits = self.certificate.extensions.get_extension_for_class(x509.NameConstraints).value
        return [str(each.value).partition("/")[0] for each in limits.permitted_subtrees or ()]

    @property
    def pem(self) -> bytes:
        return self.certificate.public_bytes(Encoding.PEM)

    @property
    def sha256(self) -> str:
        return self.certificate.fingerprint(hashes.SHA256()).hex(" ", 4).upper()

    @property
    def sha1(self) -> str:
        """Return the SHA-1 fingerprint, which Windows shows as the thumbprint."""
        return self.certificate.fingerprint(hashes.SHA1()).hex(" ", 4).upper()

    def server_context(self, now: datetime) -> ssl.SSLContext:
        """Issue a new certificate for the server, under a new key that is not kept."""
        key = ec.generate_private_key(ec.SECP256R1())
        names = [
            x509.IPAddress(ip_address(name)) if is_address(name) else x509.DNSName(name)
            for name in self.names
        ]
        issuer = x509.AuthorityKeyIdentifier.from_issuer_public_key(self.key.public_key())
        dates = (now - EITHER_SIDE_OF_TODAY, now + EITHER_SIDE_OF_TODAY)
        certificate = (
            _draft("Bingo Hall server", self.title, key, dates, signs_others=False)
            .add_extension(x509.SubjectAlternativeName(names), critical=False)
            .add_extension(issuer, critical=False)
            .sign(self.key, hashes.SHA256())
        )
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        with TemporaryDirectory(dir=self.file.parent) as private:  # `ssl` reads only files.
            file = Path(private, "server.pem")
            file.write_bytes(_key_pem(key) + certificate.public_bytes(Encoding.PEM))
            context.load_cert_chain(file)
        return context


def _folder() -> Path:
    folder: Path = settings.DATA_DIR / "certificates"
    return folder


def authorities() -> list[Authority]:
    """Return the authorities that the hall has made, the oldest first."""
    return [_read(file) for file in sorted(_folder().glob("authority-*.crt"))]


def authority_for(name: str, own_names: Sequence[str]) -> Authority:
    """Return the authority for one of the hall's names. If it has none, make one for them all."""
    _folder().mkdir(mode=0o700, exist_ok=True)
    with FileLock(_folder() / "lock"):
        made = authorities()
        for authority in made:
            if name in authority.names:
                return authority
        number = int(made[-1].file.stem.rpartition("-")[2]) + 1 if made else 1
        return _create(_folder() / f"authority-{number:04}.crt", own_names)


def _read(file: Path) -> Authority:
    try:
        certificate = x509.load_pem_x509_certificate(file.read_bytes())
        key = load_pem_private_key(file.with_suffix(".key").read_bytes(), password=None)
    except (OSError, ValueError) as error:
        raise BadInstallation(
            "bad_certificate",
            f"{file} or its key cannot be read.",
            "Delete it to get a new certificate, which each station must then trust.",
        ) from error
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return Authority(file, certificate, key)


def _create(file: Path, names: Sequence[str]) -> Authority:
    key = ec.generate_private_key(ec.SECP256R1())
    title = f"Bingo Hall {secrets.token_hex(3).upper()}"
    limits = x509.NameConstraints(
        permitted_subtrees=[
            x509.IPAddress(ip_network(name)) if is_address(name) else x509.DNSName(name)
            for name in names
        ],
        # A permitted name takes in all below it: a PC named "bingo" would own every .bingo site.
        excluded_subtrees=[
            x509.DNSName(f".{name}")
            for name in names
            if not is_address(name) and not any(other.endswith(f".{name}") for other in names)
        ],
    )
    certificate = (
        _draft(title, title, key, AUTHORITY_DATES, signs_others=True)
        .add_extension(limits, critical=True)
        .sign(key, hashes.SHA256())
    )
    authority = Authority(file, certificate, key)
    # The certificate comes last, so that a power cut never leaves one without its key.
    write_whole(file.with_suffix(".key"), _key_pem(key))
    write_whole(file, authority.pem)
    return authority


def _draft(
    subject: str,
    issuer: str,
    key: ec.EllipticCurvePrivateKey,
    dates: tuple[datetime, datetime],
    *,
    signs_others: bool,
) -> x509.CertificateBuilder:
    usage = x509.KeyUsage(
        digital_signature=not signs_others,
        key_cert_sign=signs_others,
        crl_sign=signs_others,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
    kind = x509.BasicConstraints(ca=signs_others, path_length=0 if signs_others else None)
    return (
        x509.CertificateBuilder()
        .subject_name(x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, subject)]))
        .issuer_name(x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, issuer)]))
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(dates[0])
        .not_valid_after(dates[1])
        .add_extension(kind, critical=True)
        .add_extension(usage, critical=True)
        .add_extension(FOR_SERVERS_ONLY, critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    )


def _key_pem(key: ec.EllipticCurvePrivateKey) -> bytes:
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
