/** The allow list and the budgets, shared by every format. */
@NullMarked
package dev.pannier.internal.guard;

import org.jspecify.annotations.NullMarked;
