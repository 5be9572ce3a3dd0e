package dev.kindling.transport;

import com.google.protobuf.ByteString;
import dev.kindling.proto.AnalyzePlanRequest;
import dev.kindling.proto.AnalyzePlanResponse;
import dev.kindling.proto.CloneSessionResponse;
import dev.kindling.proto.DataType;
import dev.kindling.proto.ExecutePlanRequest;
import dev.kindling.proto.Plan;
import dev.kindling.proto.Relation;
import dev.kindling.transport.SparkException.Kind;
import dev.kindling.transport.UnaryCalls.Retry;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A session on a Spark Connect server, and the link to it. Any number of threads may use it. */
public final class Session implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);

  private static final Duration OWNER_CHECK = Duration.ofSeconds(5);

  private final Link link;
  private final Identity identity;
  private final UnaryCalls calls;
  private final SessionConfig config;
  private final Holdings holdings;
  private final boolean ours;
  private final List<RequestHook> hooks = new CopyOnWriteArrayList<>();
  private final Patience.SilenceLimit silenceLimit = new NetworkTimeout();
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile SparkVersion version = new SparkVersion("");
  private volatile List<String> tags = Collections.emptyList();
  private volatile Duration networkTimeout = Duration.ZERO;

  private Session(SessionOptions options, String sessionId, boolean ours) throws SparkException {
    this.link = new Link(options);
    this.identity = new Identity(sessionId, options);
    this.calls = new UnaryCalls(link, identity);
    this.config = new SessionConfig(calls, identity);
    this.holdings = new Holdings(link.threads(), config);
    this.ours = ours;
  }

  /** Opens or joins a session, and applies {@code settings}. It takes one round trip on Spark 4. */
  public static Session open(SessionOptions options, Map<String, String> settings)
      throws SparkException {
    String joined = options.sessionId;
    return new Session(
            options, joined == null ? UUID.randomUUID().toString() : joined, joined == null)
        .logIn(settings);
  }

  private Session logIn(Map<String, String> settings) throws SparkException {
    Patience patience = new Patience(link.options().loginTimeout, "login timeout", null);
    AnalyzePlanRequest greeting =
        identity
            .analyze()
            .setSparkVersion(AnalyzePlanRequest.SparkVersion.getDefaultInstance())
            .build();
    try {
      CompletableFuture<AnalyzePlanResponse> answer =
          calls.call(Rpc.ANALYZE, greeting, AnalyzePlanResponse.parser(), Retry.PROMPT);
      CompletableFuture<?> applied = settings.isEmpty() ? null : config.set(settings, Retry.PROMPT);
      AnalyzePlanResponse server = patience.await(answer);
      version = new SparkVersion(server.getSparkVersion().getVersion());
      link.markProven();
      identity.observe(server.getServerSideSessionId());
      if (applied != null) {
        patience.await(applied);
      }
      if (!identity.isCheckedByServer()) {
        patience.await(config.mark());
      }
      LOG.debug("Connected to Spark {} at {}", version, link.options().address());
      return this;
    } catch (SparkException | RuntimeException e) {
      close();
      throw e;
    }
  }

  /** A session of its own with this one's configuration, views, functions, hooks and tags. */
  public Session copy(Patience patience) throws SparkException {
    requireOpen();
    if (!version.atLeast(4, 1)) {
      throw new SparkException(
          Kind.UNSUPPORTED, "Cloning a session needs Spark 4.1; the server is " + version + ".");
    }
    // The server picks the id, so that a call that is made again does not collide with the first.
    CloneSessionResponse response =
        patience.await(
            calls.call(
                Rpc.CLONE_SESSION, identity.cloneSession().build(), CloneSessionResponse.parser()));
    Session copy = new Session(link.options(), response.getNewSessionId(), true);
    copy.identity.observe(response.getNewServerSideSessionId());
    copy.link.markProven();
    copy.version = version;
    copy.hooks.addAll(hooks);
    copy.tags = tags;
    return copy;
  }

  public String id() {
    return identity.sessionId();
  }

  public SparkVersion version() {
    return version;
  }

  public void addHook(RequestHook hook) {
    hooks.add(hook);
  }

  /** Tags for every later execution. None may be empty or hold a comma. */
  public void setTags(List<String> newTags) {
    tags = newTags;
  }

  /** For one statement or call. A timeout of zero is none. */
  public Patience patience(Duration queryTimeout) {
    return new Patience(queryTimeout, "query timeout", silenceLimit);
  }

  public Duration networkTimeout() {
    return networkTimeout;
  }

  /** A caller that waits this long without any answer closes the session. Zero for no limit. */
  public void setNetworkTimeout(Duration timeout) {
    networkTimeout = timeout;
  }

  /** Runs the hooks, sends the plan and returns, so that several can be on their way at once. */
  public Execution execute(Plan plan, Effect effect, Patience patience) throws SparkException {
    requireOpen();
    ExecutePlanRequest request = Requests.build(plan, tags, identity, hooks);
    patience.check();
    if (identity.isCheckedByServer()) {
      return start(request, effect, patience, null);
    }
    CompletableFuture<?> sameSession = config.verify(Retry.PATIENT);
    if (effect == Effect.READ) {
      return start(request, effect, patience, sameSession);
    }
    patience.await(sameSession);
    return start(request, effect, patience, null);
  }

  private Execution start(
      ExecutePlanRequest request,
      Effect effect,
      Patience patience,
      @Nullable CompletableFuture<?> sessionCheck) {
    ResponseStream stream = send(request, effect);
    Execution execution = new Execution(stream, patience, sessionCheck);
    holdings.add(stream, execution);
    return execution;
  }

  private ResponseStream send(ExecutePlanRequest request, Effect effect) {
    LOG.debug("Starting operation {}", request.getOperationId());
    return new ResponseStream(request, effect, link, calls, identity, config);
  }

  /** Runs a plain query whose result may be larger than Spark would send at once. Needs Spark 4. */
  public Result executeInPages(Relation query, Patience patience) throws SparkException {
    Checkpoints checkpoints = new Checkpoints(this, link.options().idleResultTimeout);
    Result result = new PagedResult(this, query, patience, checkpoints);
    holdings.add(checkpoints, result);
    return result;
  }

  /** Runs a plan that frees something, in the background. A failure is only logged. */
  CompletableFuture<?> cleanUp(Plan plan) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            ExecutePlanRequest request = Requests.build(plan, tags, identity, hooks);
            Patience patience = new Patience(link.options().retryTimeout, "retry timeout", null);
            new Execution(send(request, Effect.READ), patience, null).finish();
          } catch (SparkException e) {
            LOG.debug("The server's copy of a result could not be freed ({})", e.kind());
          }
        },
        link.threads().workers());
  }

  /** The type of a plain query's rows. Never for a command: Spark runs one to analyze it. */
  public CompletableFuture<DataType> describe(Relation query) {
    AnalyzePlanRequest.Builder request = identity.analyze();
    request.getSchemaBuilder().setPlan(Plans.root(query));
    return Futures.map(
        calls.call(Rpc.ANALYZE, request.build(), AnalyzePlanResponse.parser()),
        response -> response.getSchema().getSchema());
  }

  /** Uploads data that lasts as long as the session, and returns its hash. */
  public String cache(ByteString data, Patience patience) throws SparkException {
    requireOpen();
    return patience.await(Artifacts.cache(data, calls, identity));
  }

  /** A key that is not set, and has no default, maps to null. */
  public Map<String, @Nullable String> getConfig(Collection<String> keys, Patience patience)
      throws SparkException {
    requireOpen();
    return patience.await(config.get(keys, Retry.PATIENT));
  }

  /** The keys that were set and start with {@code prefix}, which is cut off. */
  public Map<String, String> getConfigWithPrefix(String prefix, Patience patience)
      throws SparkException {
    requireOpen();
    return patience.await(config.getWithPrefix(prefix));
  }

  /** Sets the values in order, up to the first that is refused, and returns Spark's warnings. */
  public List<String> setConfig(Map<String, String> values, Patience patience)
      throws SparkException {
    requireOpen();
    return patience.await(config.set(values, Retry.PATIENT));
  }

  /** Throws unless the server answers, and still has this session. */
  public void verify(Patience patience) throws SparkException {
    requireOpen();
    patience.await(config.verify(Retry.PROMPT));
  }

  private void requireOpen() throws SparkException {
    if (closed.get()) {
      throw closure();
    }
    identity.requireAlive();
  }

  public boolean isClosed() {
    return closed.get();
  }

  /** Stops the executions, releases the session if it was created here, and ends all threads. */
  @Override
  public void close() {
    close(closure(), Runnable::run);
  }

  /** Closes this session some time after {@code owner} is garbage collected, once it is idle. */
  public void closeAfter(Object owner) {
    watch(new WeakReference<>(owner));
  }

  private void watch(WeakReference<Object> owner) {
    if (owner.get() == null && calls.isIdle() && holdings.isEmpty()) {
      close(closure(), link.threads().workers());
    } else {
      link.threads().after(OWNER_CHECK, () -> watch(owner));
    }
  }

  /** Fails all that is under way at once, and leaves the rest of closing to {@code executor}. */
  public void abort(Executor executor) {
    close(closure(), executor);
  }

  private void close(SparkException reason, Executor executor) {
    if (!closed.compareAndSet(false, true)) {
      return;
    }
    calls.failAllButReleases(reason);
    CompletableFuture<?> released = holdings.close(reason);
    try {
      executor.execute(() -> sayFarewell(released));
    } catch (RejectedExecutionException e) {
      sayFarewell(released);
    }
  }

  private void sayFarewell(CompletableFuture<?> executionsReleased) {
    try {
      Farewell.say(executionsReleased, ours, calls, identity, config);
    } finally {
      calls.close(closure());
      link.close();
    }
  }

  private static SparkException closure() {
    return new SparkException(Kind.SESSION_LOST, "The connection is closed.");
  }

  private final class NetworkTimeout implements Patience.SilenceLimit {
    @Override
    public Duration networkTimeout() {
      return networkTimeout;
    }

    @Override
    public SparkException onSilence() {
      SparkException failure =
          new SparkException(
              Kind.CONNECTION,
              "No answer came within the network timeout of "
                  + Durations.format(networkTimeout)
                  + ", so the connection is closed.");
      close(failure, link.threads().workers());
      return failure;
    }
  }
}
