package dev.kindling;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.AccessTarget;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The jar holds an older Okio than the one that gRPC is compiled against. */
class OkioTest {
  @Test
  void hasAllThatGrpcCalls() {
    List<AccessTarget> called =
        new ClassFileImporter()
            .importPackages("io.grpc.okhttp", "okio").stream()
                .filter(type -> type.getPackageName().startsWith("io.grpc"))
                .flatMap(type -> type.getAccessesFromSelf().stream())
                .<AccessTarget>map(access -> access.getTarget())
                .filter(target -> target.getOwner().getPackageName().startsWith("okio"))
                .toList();

    assertThat(called)
        .isNotEmpty()
        .filteredOn(target -> target.resolveMember().isEmpty())
        .isEmpty();
  }
}
