"""A self-signed certificate for 127.0.0.1."""

import subprocess

from tests.support.programs import path_of

_REQUEST = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
    "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


def write_certificate(folder):
    openssl = [path_of("openssl"), *_REQUEST.split()]
    subprocess.run(openssl, cwd=folder, check=True, capture_output=True)
    return folder / "fullchain.pem", folder / "privkey.pem"
