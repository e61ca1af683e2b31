/** Publishes orders with spate, and reads them back with Spark. */
@NullMarked
package com.example.orders;

import org.jspecify.annotations.NullMarked;
