package dev.kindling.config;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says what a key in a URL or in {@code Properties} stands for. */
final class Keys {
  static final String SPARK_PREFIX = "spark.";
  static final String HEADER_PREFIX = "header.";

  private static final Map<String, Property<?>> BY_NAME = new LinkedHashMap<>();

  /** Sent as a header, such a key would be ignored, and the user would think it was in force. */
  private static final List<String> FOREIGN_PREFIXES =
      Arrays.asList("ssl", "tls", "truststore", "keystore", "kerberos", "krb", "oauth");

  private static final List<String> FOREIGN_NAMES =
      Arrays.asList(
          "auth",
          "authmech",
          "accesstoken",
          "principal",
          "encrypt",
          "secure",
          "usetls",
          "requiressl",
          "trustservercertificate",
          "verifyservercertificate",
          "transportmode");

  static {
    for (Property<?> property : Property.all()) {
      BY_NAME.put(plain(property.name()), property);
      for (String alias : property.aliases()) {
        BY_NAME.put(alias, property);
      }
    }
  }

  private Keys() {}

  private static String plain(String key) {
    return key.toLowerCase(Locale.ROOT).replace("_", "");
  }

  static @Nullable Property<?> property(String key) {
    return BY_NAME.get(plain(key));
  }

  /** Whether a key means anything outside a URL. */
  static boolean isKnown(String key) {
    return property(key) != null || hasPrefix(key, SPARK_PREFIX) || hasPrefix(key, HEADER_PREFIX);
  }

  static boolean isAlias(String key, Property<?> property) {
    return property.aliases().contains(plain(key));
  }

  static boolean hasPrefix(String key, String prefix) {
    return key.regionMatches(true, 0, prefix, 0, prefix.length());
  }

  /** Why a key that is none of ours must not be sent as a header, or null if it may. */
  static @Nullable String objectionTo(String key) {
    String plain = plain(key);
    for (Map.Entry<String, Property<?>> known : BY_NAME.entrySet()) {
      int length = known.getKey().length();
      if (isWithin(length < 4 ? 0 : length < 9 ? 1 : 2, plain, known.getKey())) {
        return "Did you mean " + known.getValue() + "?";
      }
    }
    String advice = adviceOn(plain);
    if (advice != null) {
      return advice;
    }
    if (plain.startsWith("deadline")) {
      return "It is not the deadline of any call that the driver makes.";
    }
    String bare = plain.replace("-", "");
    return FOREIGN_NAMES.contains(bare) || FOREIGN_PREFIXES.stream().anyMatch(bare::startsWith)
        ? "It is another driver's security setting; ours are use_ssl, token and those beside them."
        : null;
  }

  /** Other drivers' keys, whose loss could send a statement to the wrong schema or user. */
  private static @Nullable String adviceOn(String plain) {
    switch (plain) {
      case "catalog":
      case "currentschema":
      case "database":
      case "databasename":
      case "db":
      case "schema":
        return "The catalog and schema go in the path, as in jdbc:sc://host/catalog/schema.";
      case "username":
        return "Did you mean user?";
      case "passwd":
        return "Did you mean password?";
      case "readonly":
        return "Call Connection.setReadOnly.";
      case "connecttimeout":
      case "sockettimeout":
        return "Did you mean login_timeout, or Connection.setNetworkTimeout?";
      default:
        return null;
    }
  }

  /** Whether that many slips, each a letter added, dropped, changed or swapped, turn a into b. */
  private static boolean isWithin(int slips, String a, String b) {
    if (Math.abs(a.length() - b.length()) > slips) {
      return false;
    }
    int same = 0;
    while (same < a.length() && same < b.length() && a.charAt(same) == b.charAt(same)) {
      same++;
    }
    String x = a.substring(same);
    String y = b.substring(same);
    if (x.isEmpty() || y.isEmpty()) {
      return true;
    }
    boolean swapped =
        x.length() > 1
            && y.length() > 1
            && x.charAt(0) == y.charAt(1)
            && x.charAt(1) == y.charAt(0);
    return isWithin(slips - 1, x.substring(1), y)
        || isWithin(slips - 1, x, y.substring(1))
        || isWithin(slips - 1, x.substring(1), y.substring(1))
        || (swapped && isWithin(slips - 1, x.substring(2), y.substring(2)));
  }
}
