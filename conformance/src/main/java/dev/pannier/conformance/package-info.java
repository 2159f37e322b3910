/** Has only tests. The build expects a folder of main classes, which this file brings about. */
package dev.pannier.conformance;
