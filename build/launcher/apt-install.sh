#!/bin/sh
# Installs Debian packages as root, without starting their services now or at the next boot.
set -eu
export DEBIAN_FRONTEND=noninteractive
PATH=$PATH:/usr/sbin:/sbin

policy=/usr/sbin/policy-rc.d
restore_policy() {
  rm -f "$policy"
  if [ -e "$policy.mailsift" ]; then mv "$policy.mailsift" "$policy"; fi
}

new_services=
for service in dovecot saslauthd; do
  [ -e "/etc/init.d/$service" ] || new_services="$new_services $service"
done

if [ -e "$policy" ]; then mv "$policy" "$policy.mailsift"; fi
trap restore_policy EXIT
trap 'exit 1' HUP INT TERM
printf '#!/bin/sh\nexit 101\n' > "$policy"
chmod 755 "$policy"

# One unreachable source fails the update, though the others may have all that is needed.
apt-get update -q || true
apt-get satisfy -qy --no-install-recommends --no-remove -o DPkg::Lock::Timeout=300 "$@"

for service in $new_services; do
  if [ -e "/etc/init.d/$service" ]; then update-rc.d "$service" disable; fi
done
