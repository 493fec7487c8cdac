import type { MessageDescriptor } from '@lingui/core';
import { msg } from '@lingui/core/macro';
import { Info, type LucideIcon, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { Severity } from '../../domain/codes/alarm-kinds';

export const SEVERITY_ICONS: Record<Severity, LucideIcon> = {
  critical: OctagonAlert,
  warning: TriangleAlert,
  info: Info,
};

export const SEVERITY_WORDS: Record<Severity, MessageDescriptor> = {
  critical: msg`Critical`,
  warning: msg`Warning`,
  info: msg`Info`,
};
