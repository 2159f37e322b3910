/**
 * The tests that every backend must pass: extend {@link
 * dev.pannier.storage.testkit.StorageContract}.
 */
package dev.pannier.storage.testkit;
