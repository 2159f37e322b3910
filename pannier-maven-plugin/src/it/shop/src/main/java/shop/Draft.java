package shop;

public class Draft {}
