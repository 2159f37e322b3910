package com.acme.other;

/** A class from outside the application's packages. */
public record Foreign(int number) {}
