package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** A row of a table with 60 columns. Three in ten of those that may be null are. */
public final class PolicyRow implements Serializable {
  private static final long serialVersionUID = 1L;

  private long id;
  private long accountId;
  private int revision;
  private int partition;
  private boolean deleted;
  private Long parentId;
  private Long branchId;
  private Long agentId;
  private Long productId;
  private Long invoiceId;
  private Long claimId;
  private Long batchId;
  private Long sequence;
  private Integer term;
  private Integer age;
  private Integer score;
  private Integer rank;
  private Integer children;
  private Integer vehicles;
  private Integer claims;
  private Integer points;
  private Integer floor;
  private Integer rooms;
  private Double rate;
  private Double discount;
  private Double latitude;
  private Double longitude;
  private Double risk;
  private Double share;
  private Boolean active;
  private Boolean renewed;
  private Boolean insured;
  private Boolean verified;
  private Boolean paperless;
  private Boolean flagged;
  private BigDecimal premium;
  private BigDecimal excess;
  private BigDecimal tax;
  private BigDecimal balance;
  private BigDecimal cover;
  private LocalDate starts;
  private LocalDate ends;
  private LocalDate born;
  private LocalDate reviewed;
  private LocalDateTime inserted;
  private LocalDateTime updated;
  private String number;
  private String firstName;
  private String lastName;
  private String street;
  private String city;
  private String region;
  private String postcode;
  private String country;
  private String phone;
  private String email;
  private String channel;
  private String plan;
  private String remark;
  private String source;

  public static List<PolicyRow> randomList(Random random, int rowCount) {
    List<Field> columns =
        Arrays.stream(PolicyRow.class.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .sorted(Comparator.comparing(Field::getName))
            .toList();
    List<PolicyRow> rows = new ArrayList<>();
    for (int i = 0; i < rowCount; i++) {
      PolicyRow row = new PolicyRow();
      for (Field column : columns) {
        if (column.getType().isPrimitive() || random.nextInt(10) >= 3) {
          try {
            column.set(row, randomCell(random, column.getType()));
          } catch (IllegalAccessException e) {
            throw new LinkageError("A class may set its own fields", e);
          }
        }
      }
      rows.add(row);
    }
    return rows;
  }

  private static Object randomCell(Random random, Class<?> type) {
    return switch (type.getSimpleName()) {
      case "long", "Long" -> random.nextLong(100_000_000);
      case "int", "Integer" -> random.nextInt(random.nextBoolean() ? 100 : 10_000);
      case "boolean", "Boolean" -> random.nextBoolean();
      case "Double" -> random.nextDouble(100);
      case "BigDecimal" -> BigDecimal.valueOf(random.nextInt(1_000_000), 2);
      case "LocalDate" -> LocalDate.ofEpochDay(random.nextInt(21_000));
      case "LocalDateTime" ->
          LocalDateTime.ofEpochSecond(random.nextInt(1_800_000_000), 0, ZoneOffset.UTC);
      default -> Texts.letters(random, "", random.nextInt(2, 20));
    };
  }
}
