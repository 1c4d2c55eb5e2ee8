import type { PackageFault } from '../contents';

/** Carries a fault out of the streams. Its own class, so that no error of the caller's is taken for one. */
export class PackageError extends Error {
  readonly fault: PackageFault;

  constructor(fault: PackageFault) {
    super(fault);
    this.fault = fault;
  }
}
