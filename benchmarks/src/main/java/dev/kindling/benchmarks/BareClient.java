package dev.kindling.benchmarks;

import com.google.protobuf.ByteString;
import com.google.protobuf.MessageLite;
import dev.kindling.arrow.BatchWriter;
import dev.kindling.localspark.LocalSpark;
import dev.kindling.proto.Command;
import dev.kindling.proto.DataType;
import dev.kindling.proto.ExecutePlanRequest;
import dev.kindling.proto.LocalRelation;
import dev.kindling.proto.Plan;
import dev.kindling.proto.Relation;
import dev.kindling.proto.ReleaseExecuteRequest;
import dev.kindling.proto.SQL;
import dev.kindling.proto.WriteOperation;
import io.grpc.CallOptions;
import io.grpc.ClientCall;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.okhttp.OkHttpChannelBuilder;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;

/**
 * The floor: asks for the stream that Kindling asks for, and throws it away unread. What that takes
 * is the server's time and the link's.
 */
final class BareClient implements AutoCloseable {
  private static final int CHUNK_BYTES = 1 << 20;

  private final String sessionId = UUID.randomUUID().toString();
  private final Map<Integer, ByteString> encodedRows = new HashMap<>();
  private final ManagedChannel channel;

  BareClient(int port) {
    channel =
        OkHttpChannelBuilder.forAddress(LocalSpark.HOST, port)
            .usePlaintext()
            .proxyDetector(address -> null)
            .directExecutor()
            .flowControlWindow(16 << 20)
            .maxInboundMessageSize(Integer.MAX_VALUE)
            .build();
  }

  void sql(String text) {
    execute(
        Plan.newBuilder().setRoot(Relation.newBuilder().setSql(SQL.newBuilder().setQuery(text))));
  }

  /** Appends ids and names to a table. They are encoded once, in the run that is not timed. */
  void upload(String table, int rows, IntFunction<String> name) {
    ByteString arrow = encodedRows.computeIfAbsent(rows, count -> encode(count, name));
    WriteOperation.Builder write = WriteOperation.newBuilder();
    write.getInputBuilder().setLocalRelation(LocalRelation.newBuilder().setData(arrow));
    write
        .setMode(WriteOperation.SaveMode.SAVE_MODE_APPEND)
        .getTableBuilder()
        .setTableName(table)
        .setSaveMethod(WriteOperation.SaveTable.TableSaveMethod.TABLE_SAVE_METHOD_INSERT_INTO);
    execute(Plan.newBuilder().setCommand(Command.newBuilder().setWriteOperation(write)));
  }

  private static ByteString encode(int rows, IntFunction<String> name) {
    DataType.Struct.Builder schema = DataType.Struct.newBuilder();
    schema.addFieldsBuilder().setName("id").getDataTypeBuilder().getLongBuilder();
    schema.addFieldsBuilder().setName("name").getDataTypeBuilder().getStringBuilder();
    BatchWriter writer = new BatchWriter(schema.build());
    for (int id = 0; id < rows; id++) {
      writer.addRow(new Object[] {(long) id, name.apply(id)});
    }
    return writer.toStream();
  }

  private void execute(Plan.Builder plan) {
    String operationId = UUID.randomUUID().toString();
    ExecutePlanRequest.Builder request =
        ExecutePlanRequest.newBuilder()
            .setSessionId(sessionId)
            .setOperationId(operationId)
            .setPlan(plan);
    request.addRequestOptionsBuilder().getReattachOptionsBuilder().setReattachable(true);
    request
        .addRequestOptionsBuilder()
        .getResultChunkingOptionsBuilder()
        .setAllowArrowBatchChunking(true)
        .setPreferredArrowChunkSize(CHUNK_BYTES);
    Status status = call("ExecutePlan", request.build()).join();
    if (!status.isOk()) {
      throw status.asRuntimeException();
    }
    ReleaseExecuteRequest.Builder release =
        ReleaseExecuteRequest.newBuilder().setSessionId(sessionId).setOperationId(operationId);
    release.setReleaseAll(ReleaseExecuteRequest.ReleaseAll.getDefaultInstance());
    var unused = call("ReleaseExecute", release.build());
  }

  private CompletableFuture<Status> call(String name, MessageLite request) {
    MethodDescriptor<ByteString, ByteString> method =
        MethodDescriptor.newBuilder(new Discarding(), new Discarding())
            .setType(MethodDescriptor.MethodType.SERVER_STREAMING)
            .setFullMethodName("spark.connect.SparkConnectService/" + name)
            .build();
    CompletableFuture<Status> end = new CompletableFuture<>();
    ClientCall<ByteString, ByteString> call = channel.newCall(method, CallOptions.DEFAULT);
    call.start(
        new ClientCall.Listener<>() {
          @Override
          public void onClose(Status status, Metadata trailers) {
            end.complete(status);
          }
        },
        new Metadata());
    call.request(Integer.MAX_VALUE);
    call.sendMessage(request.toByteString());
    call.halfClose();
    return end;
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }

  private static final class Discarding implements MethodDescriptor.Marshaller<ByteString> {
    @Override
    public InputStream stream(ByteString message) {
      return message.newInput();
    }

    @Override
    public ByteString parse(InputStream stream) {
      return ByteString.EMPTY;
    }
  }
}
