package dev.kindling.localspark;

import java.beans.Expression;
import java.net.InetSocketAddress;

/**
 * Serves Spark 3.5's Connect service on one address. Its own main class listens on every interface,
 * with no setting to prevent that and no authentication.
 */
public final class Spark3Server {
  private static final String SERVICE = "org.apache.spark.sql.connect.service.";
  private static final String GRPC = "org.sparkproject.connect.grpc.";

  private Spark3Server() {}

  public static void main(String[] args) throws Exception {
    Object session = call(Class.forName("org.apache.spark.sql.SparkSession"), "builder");
    Object conf = call(call(call(session, "getOrCreate"), "sparkContext"), "getConf");
    long maxMessageSize =
        (Long) call(conf, "getSizeAsBytes", "spark.connect.grpc.maxInboundMessageSize", "128m");
    InetSocketAddress address =
        new InetSocketAddress(
            System.getProperty(LocalSpark.ADDRESS_KEY), Integer.getInteger(LocalSpark.PORT_KEY));

    Class<?> netty = Class.forName(GRPC + "netty.NettyServerBuilder");
    Object server = call(netty, "forAddress", address);
    netty
        .getMethod("maxInboundMessageSize", int.class)
        .invoke(server, Math.toIntExact(maxMessageSize));
    Object service = call(Class.forName(SERVICE + "SparkConnectService"), "new", false);
    netty.getMethod("addService", Class.forName(GRPC + "BindableService")).invoke(server, service);
    call(Class.forName(SERVICE + "SparkConnectInterceptorRegistry"), "chainInterceptors", server);
    call(call(call(server, "build"), "start"), "awaitTermination");
  }

  private static Object call(Object target, String method, Object... args) throws Exception {
    return new Expression(target, method, args).getValue();
  }
}
