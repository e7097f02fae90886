import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

/** Writes a self-signed certificate for the loopback address. */
export function makeCertificate(folder) {
  const caFile = join(folder, 'cert.pem');
  const keyFile = join(folder, 'key.pem');
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 30 -subj /CN=localhost';
  const names = 'subjectAltName=DNS:localhost,IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-addext', names, '-out', caFile, '-keyout', keyFile], {
    stdio: 'pipe',
  });
  return { caFile, keyFile };
}
