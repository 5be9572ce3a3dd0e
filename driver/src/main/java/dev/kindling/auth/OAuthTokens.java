package dev.kindling.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.kindling.transport.TokenSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Base64;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Tokens from the OAuth 2 client credentials grant, each replaced before it expires. */
final class OAuthTokens implements TokenSource {
  private static final int TIMEOUT_MILLIS = 20_000;
  private static final int MAX_ANSWER_BYTES = 1 << 20;
  private static final Duration LONGEST_USE = Duration.ofDays(1);

  private final URI endpoint;
  private final String clientId;
  private final String clientSecret;
  private final @Nullable String scope;
  private final SSLContext tls;
  private volatile @Nullable String token;
  private long fetchedNanos;
  private Duration lifetime = Duration.ZERO;

  OAuthTokens(
      URI endpoint, String clientId, String clientSecret, @Nullable String scope, SSLContext tls) {
    this.endpoint = endpoint;
    this.clientId = clientId;
    this.clientSecret = clientSecret;
    this.scope = scope;
    this.tls = tls;
  }

  @Override
  public synchronized String token() throws IOException {
    String kept = token;
    if (kept != null && usedUp() < 0.75) {
      return kept;
    }
    try {
      return fetch();
    } catch (IOException e) {
      if (kept != null && usedUp() < 1) {
        return kept;
      }
      throw new IOException(
          "the OAuth server " + endpoint.getHost() + " gave none: " + e.getMessage());
    }
  }

  private double usedUp() {
    return (System.nanoTime() - fetchedNanos) / (double) lifetime.toNanos();
  }

  @Override
  public void refused() {
    token = null;
  }

  private String fetch() throws IOException {
    long asked = System.nanoTime();
    HttpURLConnection http = open();
    try {
      try (OutputStream body = http.getOutputStream()) {
        String form =
            "grant_type=client_credentials" + (scope == null ? "" : "&scope=" + encode(scope));
        body.write(form.getBytes(UTF_8));
      }
      int status = http.getResponseCode();
      JsonObject answer = read(status == 200 ? http.getInputStream() : http.getErrorStream());
      String fresh = field(answer, "access_token");
      if (status != 200 || fresh.isEmpty()) {
        // Only the standard code: a description may quote what was sent.
        String code = field(answer, "error");
        throw new IOException("HTTP " + status + (code.matches("[a-z_]{1,40}") ? ", " + code : ""));
      }
      String seconds = field(answer, "expires_in");
      lifetime =
          seconds.matches("\\d{1,9}") ? Duration.ofSeconds(Long.parseLong(seconds)) : LONGEST_USE;
      fetchedNanos = asked;
      token = fresh;
      return fresh;
    } finally {
      http.disconnect();
    }
  }

  private HttpURLConnection open() throws IOException {
    HttpURLConnection http;
    if (endpoint.getScheme().equalsIgnoreCase("https")) {
      HttpsURLConnection https = (HttpsURLConnection) endpoint.toURL().openConnection();
      https.setSSLSocketFactory(tls.getSocketFactory());
      http = https;
    } else {
      http = (HttpURLConnection) endpoint.toURL().openConnection(Proxy.NO_PROXY);
    }
    String credentials = encode(clientId) + ":" + encode(clientSecret);
    http.setRequestProperty(
        "Authorization",
        "Basic " + Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8)));
    http.setRequestProperty("Accept", "application/json");
    http.setRequestProperty("Connection", "close"); // A kept socket would keep a thread.
    http.setInstanceFollowRedirects(false);
    http.setConnectTimeout(TIMEOUT_MILLIS);
    http.setReadTimeout(TIMEOUT_MILLIS);
    http.setDoOutput(true);
    return http;
  }

  private static JsonObject read(@Nullable InputStream body) throws IOException {
    if (body == null) {
      return new JsonObject();
    }
    byte[] json = ByteStreams.toByteArray(ByteStreams.limit(body, MAX_ANSWER_BYTES));
    try {
      return JsonParser.parseString(new String(json, UTF_8)).getAsJsonObject();
    } catch (JsonParseException | IllegalStateException e) {
      return new JsonObject(); // An error page; its status says enough.
    }
  }

  private static String field(JsonObject answer, String name) {
    JsonElement value = answer.get(name);
    return value != null && value.isJsonPrimitive() ? value.getAsString() : "";
  }

  private static String encode(String text) throws IOException {
    return URLEncoder.encode(text, "UTF-8");
  }
}
