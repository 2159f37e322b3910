package dev.pannier.benchmarks.model;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A tree in which no field's class is known in advance. */
public abstract class Expression implements Serializable {
  private static final long serialVersionUID = 1L;

  private int position;

  /** A leaf with a number. */
  public static final class Constant extends Expression {
    private static final long serialVersionUID = 1L;

    private double value;
  }

  /** A leaf with a name. */
  public static final class Variable extends Expression {
    private static final long serialVersionUID = 1L;

    private String name;
  }

  /** A node with one child. */
  public static final class Negation extends Expression {
    private static final long serialVersionUID = 1L;

    private Expression operand;
  }

  /** A node with two children. */
  public static final class Binary extends Expression {
    private static final long serialVersionUID = 1L;

    private char operator;
    private Expression left;
    private Expression right;
  }

  /** A node with a list of children. */
  public static final class Call extends Expression {
    private static final long serialVersionUID = 1L;

    private String function;
    private List<Expression> arguments;
  }

  /** Returns a tree of about two to the power of {@code levels} nodes. */
  public static Expression random(Random random, int levels) {
    Expression expression = levels == 1 ? leaf(random) : branch(random, levels - 1);
    expression.position = random.nextInt(2_000);
    return expression;
  }

  private static Expression leaf(Random random) {
    if (random.nextBoolean()) {
      Constant constant = new Constant();
      constant.value = random.nextDouble();
      return constant;
    }
    Variable variable = new Variable();
    variable.name = Texts.letters(random, "", 1 + random.nextInt(8));
    return variable;
  }

  private static Expression branch(Random random, int levelsBelow) {
    int kind = random.nextInt(4);
    if (kind == 0) {
      Negation negation = new Negation();
      negation.operand = random(random, levelsBelow);
      return negation;
    } else if (kind == 1) {
      Call call = new Call();
      call.function = Texts.letters(random, "", 5);
      call.arguments = new ArrayList<>();
      for (int i = 0; i < 3; i++) {
        call.arguments.add(random(random, levelsBelow));
      }
      return call;
    }
    Binary binary = new Binary();
    binary.operator = "+-*/".charAt(random.nextInt(4));
    binary.left = random(random, levelsBelow);
    binary.right = random(random, levelsBelow);
    return binary;
  }
}
