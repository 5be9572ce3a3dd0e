package dev.kindling.connection;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** JDBC's client info, which travels as the tags of each execution and shows in the Spark UI. */
public final class ClientInfo {
  public static final List<String> NAMES =
      Collections.unmodifiableList(
          Arrays.asList("ApplicationName", "ClientHostname", "ClientUser"));
  public static final int MAX_LENGTH = 256;

  /** Spark joins tags with commas, and writes them into its log. */
  private static final CharMatcher NOT_IN_A_TAG =
      CharMatcher.is(',').or(CharMatcher.javaIsoControl());

  private final Map<String, String> values = new TreeMap<>();

  /** Returns false if the name is not one of {@link #NAMES}. */
  synchronized boolean set(String name, @Nullable String value) {
    if (!NAMES.contains(name)) {
      return false;
    }
    if (value == null || value.isEmpty()) {
      values.remove(name);
    } else {
      values.put(name, Ascii.truncate(value, MAX_LENGTH, ""));
    }
    return true;
  }

  synchronized void clear() {
    values.clear();
  }

  synchronized Properties toProperties() {
    Properties properties = new Properties();
    properties.putAll(values);
    return properties;
  }

  synchronized List<String> toTags() {
    List<String> tags = new ArrayList<>();
    values.forEach((name, value) -> tags.add(name + "=" + NOT_IN_A_TAG.replaceFrom(value, ' ')));
    return tags;
  }
}
