package dev.kindling.transport;

import com.google.common.net.InetAddresses;

/** Tells whether traffic to a host stays on this machine, where a token may go unencrypted. */
public final class Hosts {
  private Hosts() {}

  /** Decides by the text alone: what a name resolves to can change. */
  public static boolean isLoopback(String host) {
    String bare = host.replace("[", "").replace("]", "");
    return bare.equalsIgnoreCase("localhost")
        || (InetAddresses.isInetAddress(bare) && InetAddresses.forString(bare).isLoopbackAddress());
  }
}
