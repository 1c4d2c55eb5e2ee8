import type { PackageFault } from '../contents';

/**
 * Carries a fault out of the streams. It has its own class so that an error from the caller is never mistaken for a
 * fault.
 */
export class PackageError extends Error {
  readonly fault: PackageFault;

  constructor(fault: PackageFault) {
    super(fault);
    this.fault = fault;
  }
}
