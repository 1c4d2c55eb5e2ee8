import type { Run } from '@/lib/intel/report';

const NAMES = new Map([
  ['win10_1903_enx64_office2016', 'Windows 10, 64-bit, Office 2016'],
  ['win7_sp1_enx64_office2013', 'Windows 7, 64-bit, Office 2013'],
  ['win7_sp1_enx86_office2013', 'Windows 7, 32-bit, Office 2013'],
  ['win7_sp1_enx86_office2010', 'Windows 7, 32-bit, Office 2010'],
  ['win7_sp1_enx86_office2007', 'Windows 7, 32-bit, Office 2007'],
  ['win7_sp1_enx86_office2003', 'Windows 7, 32-bit, Office 2003'],
  ['ubuntu_1704_x64', 'Ubuntu 17.04, 64-bit'],
  ['centos_7_x64', 'CentOS 7, 64-bit'],
  ['kylin_desktop_v10', 'Kylin Desktop 10'],
]);

export const sandboxName = (id: string): string => NAMES.get(id) ?? id;

/** The environments that an upload can choose. */
export const SANDBOXES: Run[] = [...NAMES].map(([id, name]) => ({ id, name }));

/** A reply may name an environment that is not listed here. Its id goes into a later request, so it must be a plain word. */
export const sandboxOf = (id = ''): Run | undefined =>
  /^\w{1,64}$/.test(id) ? { id, name: sandboxName(id) } : undefined;
