package dev.kindling.config;

import dev.kindling.errors.SqlState;
import dev.kindling.transport.Headers;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A URL and its {@code Properties}, read and checked. The URL wins where both give a key. */
public final class Settings {
  private final Url url;
  private final Map<Property<?>, String> values = new HashMap<>();
  private final Set<Property<?>> fromUrl = new HashSet<>();
  private final Map<String, String> sparkConfig = new LinkedHashMap<>();
  private final Map<String, String> headers = new LinkedHashMap<>();

  public static Settings parse(String url, @Nullable Properties properties) throws SQLException {
    return new Settings(Url.parse(url), properties);
  }

  private Settings(Url url, @Nullable Properties properties) throws SQLException {
    this.url = url;
    for (Map.Entry<String, String> entry : entries(properties).entrySet()) {
      // Other keys are a tool's own.
      read(entry.getKey(), entry.getValue(), false);
    }
    for (Map.Entry<String, String> entry : url.parameters()) {
      if (!read(entry.getKey(), entry.getValue(), true)) {
        readUnknown(entry.getKey(), entry.getValue());
      }
    }
    for (Map.Entry<Property<?>, String> given : values.entrySet()) {
      given.getKey().check(given.getValue());
    }
  }

  /** Takes the defaults of a {@code Properties}, and values that were put in as other objects. */
  public static Map<String, String> entries(@Nullable Properties properties) {
    Map<String, String> entries = new TreeMap<>();
    if (properties != null) {
      for (String key : properties.stringPropertyNames()) {
        entries.put(Url.BLANK.trimFrom(key), properties.getProperty(key));
      }
      for (Map.Entry<Object, Object> entry : properties.entrySet()) {
        entries.put(Url.BLANK.trimFrom(entry.getKey().toString()), entry.getValue().toString());
      }
    }
    return entries;
  }

  /** The one spelling of a key that must be known, as it must where no tool adds its own. */
  public static String properName(String key) throws SQLException {
    if (!Keys.isKnown(key)) {
      String objection = Keys.objectionTo(key);
      throw invalid(
          "The property"
              + Url.quoteKey(key)
              + " is unknown."
              + (objection == null ? "" : " " + objection));
    }
    Property<?> property = Keys.property(key);
    return property == null ? key : property.name();
  }

  private boolean read(String key, String text, boolean inUrl) throws SQLException {
    Property<?> property = Keys.property(key);
    if (property != null) {
      readProperty(property, key, Url.BLANK.trimFrom(text), inUrl);
    } else if (key.startsWith(Keys.SPARK_PREFIX)) {
      sparkConfig.put(key, text);
    } else if (Keys.hasPrefix(key, Keys.SPARK_PREFIX)) {
      throw invalid(
          "Spark would ignore the key" + Url.quoteKey(key) + ": its keys are case-sensitive");
    } else if (Keys.hasPrefix(key, Keys.HEADER_PREFIX)) {
      readHeader(key.substring(Keys.HEADER_PREFIX.length()), text);
    }
    return Keys.isKnown(key);
  }

  private void readProperty(Property<?> property, String key, String text, boolean inUrl)
      throws SQLException {
    if (text.isEmpty()) {
      return; // Tools pass the fields that a user left blank.
    }
    if (inUrl && !property.isAllowedInUrl()) {
      throw invalid(
          property
              + " names a file whose content is sent, so it must be a property, not in the URL");
    }
    // A tool's own user and password fields yield to the same setting under its proper name.
    if (inUrl || !Keys.isAlias(key, property) || !values.containsKey(property)) {
      values.put(property, text);
    }
    if (inUrl) {
      fromUrl.add(property);
    }
  }

  private void readUnknown(String key, String value) throws SQLException {
    String objection = Keys.objectionTo(key);
    if (objection != null) {
      throw invalid(
          "The URL has the unknown key"
              + Url.quoteKey(key)
              + ". "
              + objection
              + " To send it as a header, put header. before it");
    }
    readHeader(key, value);
  }

  private void readHeader(String key, String text) throws SQLException {
    String name = key.toLowerCase(Locale.ROOT);
    String value = Url.BLANK.trimFrom(text);
    if (!Headers.isValidName(name)) {
      throw invalid("The key" + Url.quoteKey(key) + " is neither a property nor a header to send");
    }
    if (!Headers.isValidValue(value)) {
      throw invalid("The header " + name + " must be one line of printable ASCII");
    }
    headers.put(name, value);
  }

  public static SQLException invalid(String problem) {
    return SqlState.UNABLE_TO_CONNECT.exception(problem);
  }

  public Url url() {
    return url;
  }

  public boolean isSet(Property<?> property) {
    return values.containsKey(property);
  }

  public boolean isFromUrl(Property<?> property) {
    return fromUrl.contains(property);
  }

  /** The value of a property that has a default, or is known to be set. */
  public <T> T get(Property<T> property) {
    return Objects.requireNonNull(find(property), property.name());
  }

  public <T> @Nullable T find(Property<T> property) {
    String text = text(property);
    return text == null ? null : property.parse(text);
  }

  @Nullable String text(Property<?> property) {
    return values.getOrDefault(property, property.defaultText());
  }

  public Map<String, String> sparkConfig() {
    return Collections.unmodifiableMap(sparkConfig);
  }

  public Map<String, String> headers() {
    return Collections.unmodifiableMap(headers);
  }

  /** The tokens and passwords, and the headers and Spark settings that are named like one. */
  public List<String> credentials() {
    List<String> secrets = new ArrayList<>();
    for (Map<String, String> named : Arrays.asList(headers, sparkConfig)) {
      named.forEach(
          (key, value) -> {
            if (key.matches("(?i).*(auth|cookie|credential|key|password|secret|sig|token).*")) {
              secrets.add(value);
            }
          });
    }
    for (Map.Entry<Property<?>, String> given : values.entrySet()) {
      if (given.getKey().isSecret()) {
        secrets.add(given.getValue());
      }
    }
    return secrets;
  }
}
