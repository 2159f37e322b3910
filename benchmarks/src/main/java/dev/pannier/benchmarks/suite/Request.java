package dev.pannier.benchmarks.suite;

import dev.pannier.benchmarks.contender.Contender;
import dev.pannier.benchmarks.harness.Jvm;
import dev.pannier.benchmarks.harness.Operation;
import dev.pannier.benchmarks.harness.Procedure;
import dev.pannier.benchmarks.workload.Workload;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the user asked for. A list is empty where the choice was left to the suite. */
public record Request(
    List<Workload> workloads,
    List<Contender> contenders,
    List<Operation> operations,
    Procedure procedure,
    Jvm jvm,
    @Nullable Path chart) {

  List<Workload> workloadsOr(List<Workload> defaults) {
    return workloads.isEmpty() ? defaults : workloads;
  }

  public List<Operation> operationsOr(List<Operation> defaults) {
    return operations.isEmpty() ? defaults : operations;
  }

  List<Contender> contendersOr(List<Contender> defaults) {
    return contenders.isEmpty() ? defaults : contenders;
  }
}
