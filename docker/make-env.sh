#!/bin/sh
# Writes docker/.env with new secrets. One that exists is kept, since the data volume remembers its password.
set -eu
file="$(dirname "$0")/.env"
[ ! -e "$file" ] || exit 0
umask 077
for name in ELASTIC_PASSWORD KIBANA_PASSWORD SERVICE_PASSWORD ESPERSON_TOKEN; do
    echo "$name=x$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')"
done >"$file"
