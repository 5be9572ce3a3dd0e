package dev.kindling.tck.gateway;

import dev.kindling.tck.support.Command;
import dev.kindling.tck.support.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;

/** A private authority in a directory, with a certificate for a server and one for a client. */
final class Certificates {
  static final String PASSWORD = "store-password";

  private final Path directory;

  Certificates(Path directory) throws IOException, GeneralSecurityException {
    this.directory = directory;
    issue("ca", "-addext basicConstraints=critical,CA:TRUE");
    String signed = "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE";
    issue("server", signed + " -addext subjectAltName=DNS:localhost,DNS:spark.test");
    issue("client", signed);
    openssl(
        "pkcs12 -export -in client.pem -inkey client.key -out client.p12 -passout pass:"
            + PASSWORD);
    openssl("rsa -in client.key -traditional -out client.pkcs1");
    writeTrustStore();
  }

  String file(String name) {
    return directory.resolve(name).toString();
  }

  private void issue(String name, String options) {
    openssl(
        "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=%s -keyout %s.key -out %s.pem %s"
            .formatted(name, name, name, options));
  }

  private void openssl(String arguments) {
    List<String> line = new ArrayList<>(List.of(Programs.require("openssl").toString()));
    line.addAll(List.of(arguments.split(" ")));
    Command.run(new ProcessBuilder(line).directory(directory.toFile())).output();
  }

  private void writeTrustStore() throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    try (InputStream in = Files.newInputStream(directory.resolve("ca.pem"));
        OutputStream out = Files.newOutputStream(directory.resolve("trust.jks"))) {
      store.setCertificateEntry(
          "ca", CertificateFactory.getInstance("X.509").generateCertificate(in));
      store.store(out, PASSWORD.toCharArray());
    }
  }
}
